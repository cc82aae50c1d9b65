"""The minion fight as each side sees it at the start of a turn: the front, the spots, and the coming fire."""

from collections.abc import Sequence
from functools import lru_cache
from math import floor, inf

from msgspec import Struct

from engine.model.balance import MinionNumbers
from engine.model.effects import Minion, MinionKind
from engine.model.lane import BLUE, ENEMY_TOWER, MIDDLE_X, MIDDLE_Y, OWN_TOWER, WIDTH, Point, Side, distance
from engine.model.patch import Patch
from engine.model.state import State, Wave, Waves
from engine.model.units import TURN_SECONDS, fixed

# Counted from the last of a kind, so that survivors keep their places.
_ROWS = (0, -2, 2, -1, 1, -3, 3)

_Shape = tuple[tuple[float, int, int], ...]  # Each wave's head, melee minions and size.


class Formation(Struct, frozen=True, gc=False):
    """Where one side's minions stand, in its own coordinates and as its opponent sees them."""

    own: tuple[Minion, ...]
    opposed: tuple[Minion, ...]
    under_tower: tuple[int, ...]  # Which of the leading wave the enemy tower can reach.
    firepower: int  # Of the leading wave.
    edge: float  # None of `opposed` has a lesser x.


class Ground(Struct, frozen=True, gc=False):
    """All that follows from where the waves stand, whatever their health."""

    allies: Formation
    enemies: Formation
    engaged: bool
    farm_spot: Point
    push_spot: Point


Aftermath = tuple[Waves, Sequence[Minion]]  # The survivors, and the fallen.


class Field(Struct, gc=False):
    """`after_fire` is the health that this turn's fire would leave to the enemy's leading wave."""

    ground: Ground
    after_fire: tuple[int, ...]
    weakest: float  # The least of `after_fire`.
    left_alone: Aftermath | None = None  # If no champion meddles. The first turn that needs it fills it in.

    def low(self, swing_damage: int) -> list[int]:
        return [index for index, hp in enumerate(self.after_fire) if hp <= swing_damage]


_NO_MINIONS = Formation((), (), (), 0, inf)


def tower_shots(patch: Patch, turn: int) -> int:
    shots = patch.balance.tower.shots
    return shots[(turn - 1) % len(shots)]


def field(state: State, side: Side) -> Field:
    """For the open turn."""
    return fields(state.patch, state.turn + 1, state.blue.waves, state.red.waves)[side != BLUE]


@lru_cache(maxsize=32)
def fields(patch: Patch, turn: int, blue: Waves, red: Waves) -> tuple[Field, Field]:
    blue_ground, red_ground = _grounds(patch, _shape(blue), _shape(red))
    return _field(patch, turn, blue_ground, red), _field(patch, turn, red_ground, blue)


def _field(patch: Patch, turn: int, ground: Ground, enemy: Waves) -> Field:
    if not enemy:
        return Field(ground, (), inf)
    shots = tower_shots(patch, turn) if ground.enemies.under_tower else 0
    after_fire = under_fire(enemy[0], ground, shots, ground.allies.firepower)
    return Field(ground, after_fire, min(after_fire))


def aftermath(waves: Waves, leading: tuple[int, ...], ground: Ground) -> Aftermath:
    """What is left of the enemy's waves, if the first has that health."""
    survivors: Waves = ()
    fallen, first = [], 0
    for wave in waves:
        left, melee = wave.hp if first else leading, wave.melee
        living = left
        while 0 in living:
            index = living.index(0)
            fallen.append(ground.enemies.opposed[first + index])
            living, melee, first = living[:index] + living[index + 1 :], melee - (index < melee), first + 1
        if living:
            survivors += (wave if living is wave.hp else Wave(wave.head, melee, living),)
        first += len(living)
    return survivors, fallen


def under_fire(wave: Wave, ground: Ground, shots: int, minion_fire: int) -> tuple[int, ...]:
    """A wave's health after the tower's whole shots and then the minions' pooled fire, front first."""
    if not (ground.engaged or ground.enemies.under_tower):
        return wave.hp
    left = [*wave.hp]
    if shots:
        for index in ground.enemies.under_tower:
            while shots and left[index]:
                left[index] = max(left[index] - ground.enemies.own[index].kind.tower_shot, 0)
                shots -= 1
    if ground.engaged:
        index = 0
        for hp in left:
            if minion_fire <= hp:
                left[index] = hp - minion_fire
                break
            left[index] = 0
            minion_fire, index = minion_fire - hp, index + 1
    return tuple(left)


def _shape(waves: Waves) -> _Shape:
    shape: _Shape = ()
    for wave in waves:
        shape += ((wave.head, wave.melee, len(wave.hp)),)
    return shape


@lru_cache(maxsize=4096)
def _grounds(patch: Patch, blue: _Shape, red: _Shape) -> tuple[Ground, Ground]:
    blues, reds = _formation(patch, blue), _formation(patch, red)
    blue_head, red_head = blue[0][0] if blue else None, red[0][0] if red else None
    return (
        Ground(blues, reds, *_front(patch, blue_head, red_head, not blues.under_tower)),
        Ground(reds, blues, *_front(patch, red_head, blue_head, not reds.under_tower)),
    )


@lru_cache(maxsize=2048)
def _front(
    patch: Patch, own: float | None, enemy: float | None, is_unescorted: bool
) -> tuple[bool, Point, Point]:
    """From the heads of the leading waves: whether they fight, where to farm, and where to push."""
    heads = ([] if own is None else [own]) + ([] if enemy is None else [WIDTH - enemy])
    front = sum(heads) / len(heads) if heads else MIDDLE_X

    stances = patch.balance.stances
    farm_x = floor(front - stances.farm_cells)
    if is_unescorted:
        farm_x = min(farm_x, ENEMY_TOWER[0] - patch.tower_range - 1)
    farm_spot = max(farm_x, OWN_TOWER[0]), MIDDLE_Y
    push_spot = max(floor(front - stances.push_cells), OWN_TOWER[0]), MIDDLE_Y
    return heads == [front, front], farm_spot, push_spot


@lru_cache(maxsize=2048)
def _formation(patch: Patch, shape: _Shape) -> Formation:
    if not shape:
        return _NO_MINIONS
    last = _wave_formation(patch, len(shape) - 1, *shape[-1])
    if len(shape) == 1:
        return last
    ahead = _formation(patch, shape[:-1])
    own, opposed = ahead.own + last.own, ahead.opposed + last.opposed
    return Formation(own, opposed, ahead.under_tower, ahead.firepower, min(ahead.edge, last.edge))


@lru_cache(maxsize=2048)
def _wave_formation(patch: Patch, wave: int, head: float, melee: int, size: int) -> Formation:
    own, opposed, under_tower, firepower = [], [], [], 0
    for (kind, behind), first, end in zip(_kinds(patch), (0, melee), (melee, size), strict=True):
        x = max(head - behind, 0)
        for index in range(first, end):
            y = MIDDLE_Y + _ROWS[(end - 1 - index) % len(_ROWS)]
            own.append(Minion(wave, index, index < melee, (x, y), kind))
            opposed.append(Minion(wave, index, index < melee, (WIDTH - x, y), kind))
            firepower += kind.firepower
            if distance((x, y), ENEMY_TOWER) <= patch.tower_range:
                under_tower.append(index)
    return Formation(tuple(own), tuple(opposed), tuple(under_tower), firepower, WIDTH - max(head, 0))


@lru_cache(maxsize=16)
def _kinds(patch: Patch) -> list[tuple[MinionKind, int]]:
    """Melee minions and casters, each with how far behind its wave's head it stands."""
    return [(_kind(each), each.cells_behind_front) for each in (patch.waves.melee, patch.waves.caster)]


def _kind(numbers: MinionNumbers) -> MinionKind:
    return MinionKind(
        firepower=fixed(numbers.attack_damage * numbers.attack_speed * TURN_SECONDS),
        tower_shot=fixed(numbers.hp * numbers.tower_shot_share),
        gold=fixed(numbers.gold),
        experience=fixed(numbers.experience),
    )
