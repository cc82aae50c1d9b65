"""The minion fight as one side sees it at the start of a turn: the front, the spots, and the coming fire."""

from collections.abc import Sequence
from functools import lru_cache
from math import floor, inf

from msgspec import Struct
from msgspec.structs import replace

from engine.model.balance import MinionNumbers
from engine.model.effects import Minion, MinionKind
from engine.model.lane import ENEMY_TOWER, MIDDLE_X, MIDDLE_Y, OWN_TOWER, WIDTH, Point, distance
from engine.model.patch import Patch
from engine.model.state import Wave, Waves
from engine.model.units import TURN_SECONDS, fixed

# Counted from the last of a kind, so that survivors keep their places.
_ROWS = (0, -2, 2, -1, 1, -3, 3)

Health = tuple[tuple[int, ...], ...]  # Of one side's minions, wave by wave.
_Shape = tuple[tuple[float, int, int], ...]


class Formation(Struct, frozen=True, gc=False):
    """Where one side's minions stand, in its own coordinates and as its opponent sees them."""

    own: tuple[Minion, ...]
    opposed: tuple[Minion, ...]
    under_tower: tuple[int, ...]  # Which of the leading wave the enemy tower can reach.
    firepower: int  # Of the leading wave.


class Ground(Struct, frozen=True, gc=False, eq=False):
    """All that follows from where the waves stand, whatever their health. A cheap cache key, by identity."""

    allies: Formation
    enemies: Formation
    engaged: bool
    farm_spot: Point
    push_spot: Point


class Aftermath(Struct, frozen=True, gc=False):
    survivors: Waves
    fallen: Sequence[Minion]


class Field(Struct, frozen=True, gc=False):
    """`after_fire` is the health that this turn's fire would leave to the enemy's leading wave."""

    ground: Ground
    enemy_health: Health
    after_fire: tuple[int, ...]
    weakest: float  # The least of `after_fire`.
    left_alone: Aftermath  # If no champion meddles.

    def low(self, swing_damage: int) -> list[int]:
        return [index for index, hp in enumerate(self.after_fire) if hp <= swing_damage]


def tower_shots(patch: Patch, turn: int) -> int:
    shots = patch.balance.tower.shots
    return shots[(turn - 1) % len(shots)]


@lru_cache(maxsize=32)
def field(patch: Patch, turn: int, own: Waves, enemy: Waves) -> Field:
    ground = _ground(patch, _shape(own), _shape(enemy))
    return _field(ground, enemy, tower_shots(patch, turn) if ground.enemies.under_tower else 0)


@lru_cache(maxsize=2048)
def _field(ground: Ground, enemy: Waves, shots: int) -> Field:
    if not enemy:
        return Field(ground, (), (), inf, Aftermath((), ()))
    after_fire = under_fire(enemy[0], ground, shots, ground.allies.firepower)
    health = tuple([wave.hp for wave in enemy])
    left_alone = aftermath(enemy, ground, (after_fire, *health[1:]))
    return Field(ground, health, after_fire, min(after_fire), left_alone)


def aftermath(waves: Waves, ground: Ground, health: Health) -> Aftermath:
    """What is left of the enemy's waves at that health."""
    survivors, anybody_fell = [], False
    for number, wave in enumerate(waves):
        left = health[number]
        if 0 in left:
            anybody_fell = True
            if living := tuple(filter(None, left)):
                survivors.append(Wave(wave.head, wave.melee - left[: wave.melee].count(0), living))
        else:
            survivors.append(wave if left is wave.hp else Wave(wave.head, wave.melee, left))
    fallen = (
        [each for each in ground.enemies.opposed if not health[each.wave][each.index]] if anybody_fell else ()
    )
    return Aftermath(tuple(survivors), fallen)


def under_fire(wave: Wave, ground: Ground, shots: int, minion_fire: int) -> tuple[int, ...]:
    """A wave's health after the tower's whole shots and then the minions' pooled fire, front first."""
    if not (ground.engaged or ground.enemies.under_tower):
        return wave.hp
    left = list(wave.hp)
    for index in ground.enemies.under_tower:
        while shots and left[index]:
            left[index] = max(left[index] - ground.enemies.own[index].kind.tower_shot, 0)
            shots -= 1
    for index, hp in enumerate(left if ground.engaged else ()):
        if minion_fire <= hp:
            left[index] = hp - minion_fire
            break
        left[index] = 0
        minion_fire -= hp
    return tuple(left)


def _shape(waves: Waves) -> _Shape:
    shape: _Shape = ()
    for wave in waves:
        shape += ((wave.head, wave.melee, len(wave.hp)),)
    return shape


@lru_cache(maxsize=4096)
def _ground(patch: Patch, own: _Shape, enemy: _Shape) -> Ground:
    allies, enemies = _formation(patch, own), _formation(patch, enemy)
    heads = [head for head, _, _ in own[:1]] + [WIDTH - head for head, _, _ in enemy[:1]]
    front = sum(heads) / len(heads) if heads else MIDDLE_X

    stances = patch.balance.stances
    farm_x = floor(front - stances.farm_cells)
    if not allies.under_tower:
        farm_x = min(farm_x, ENEMY_TOWER[0] - patch.tower_range - 1)
    farm_spot = max(farm_x, OWN_TOWER[0]), MIDDLE_Y
    push_spot = max(floor(front - stances.push_cells), OWN_TOWER[0]), MIDDLE_Y
    return Ground(allies, enemies, heads == [front, front], farm_spot, push_spot)


@lru_cache(maxsize=2048)
def _formation(patch: Patch, shape: _Shape) -> Formation:
    minions = [pair for wave, each in enumerate(shape) for pair in _wave_minions(patch, wave, *each)]
    leading = [minion for minion, _ in minions if minion.wave == 0]
    return Formation(
        tuple([own for own, _ in minions]),
        tuple([opposed for _, opposed in minions]),
        tuple([minion.index for minion in leading if distance(minion.at, ENEMY_TOWER) <= patch.tower_range]),
        sum([minion.kind.firepower for minion in leading]),
    )


@lru_cache(maxsize=1024)
def _wave_minions(patch: Patch, wave: int, head: float, melee: int, size: int) -> list[tuple[Minion, Minion]]:
    """Each in its own side's coordinates, and in the opponent's."""
    numbers, minions = patch.waves, []
    for index in range(size):
        kind, last = (numbers.melee, melee - 1) if index < melee else (numbers.caster, size - 1)
        x, y = max(head - kind.cells_behind_front, 0), MIDDLE_Y + _ROWS[(last - index) % len(_ROWS)]
        minion = Minion(wave, index, index < melee, (x, y), _kind(kind))
        minions.append((minion, replace(minion, at=(WIDTH - x, y))))
    return minions


@lru_cache(maxsize=16)
def _kind(numbers: MinionNumbers) -> MinionKind:
    return MinionKind(
        firepower=fixed(numbers.attack_damage * numbers.attack_speed * TURN_SECONDS),
        tower_shot=fixed(numbers.hp * numbers.tower_shot_share),
        gold=fixed(numbers.gold),
        experience=fixed(numbers.experience),
    )
