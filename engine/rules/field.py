"""The minion fight as one side sees it at the start of a turn: the front, the spots, and the coming fire."""

from functools import lru_cache
from math import floor

from msgspec import Struct

from engine.model.balance import MinionNumbers
from engine.model.effects import Minion
from engine.model.lane import ENEMY_TOWER, MIDDLE_X, MIDDLE_Y, OWN_TOWER, WIDTH, Point, distance
from engine.model.patch import Patch
from engine.model.state import Wave, Waves
from engine.model.units import TURN_SECONDS, fixed

# Counted from the last of a kind, so that survivors keep their places.
_ROWS = (0, -2, 2, -1, 1, -3, 3)

_Shape = tuple[tuple[float, int, int], ...]


class Formation(Struct, frozen=True, gc=False):
    """Where one side's minions stand, in its own coordinates and as its opponent sees them."""

    own: tuple[Minion, ...]
    opposed: tuple[Minion, ...]
    under_tower: tuple[int, ...]  # Which of the leading wave the enemy tower can reach.
    firepower: int  # Of the leading wave.


class Field(Struct, frozen=True, gc=False):
    """`after_fire` is the health that this turn's fire would leave to the enemy's leading wave."""

    allies: Formation
    enemies: Formation
    engaged: bool
    farm_spot: Point
    push_spot: Point
    after_fire: tuple[int, ...]

    def low(self, swing_damage: int) -> list[int]:
        return [index for index, hp in enumerate(self.after_fire) if hp <= swing_damage]


def kind_of(patch: Patch, minion: Minion) -> MinionNumbers:
    return patch.balance.waves.melee if minion.melee else patch.balance.waves.caster


def firepower(patch: Patch, minion: Minion) -> int:
    kind = kind_of(patch, minion)
    return fixed(kind.attack_damage * kind.attack_speed * TURN_SECONDS)


def tower_shots(patch: Patch, turn: int) -> int:
    shots = patch.balance.tower.shots
    return shots[(turn - 1) % len(shots)]


def field(patch: Patch, turn: int, own: Waves, enemy: Waves) -> Field:
    return _field(patch, tower_shots(patch, turn), own, enemy)


@lru_cache(maxsize=4096)
def _field(patch: Patch, shots: int, own: Waves, enemy: Waves) -> Field:
    allies = _formation(patch, tuple([(wave.head, wave.melee, len(wave.hp)) for wave in own]))
    enemies = _formation(patch, tuple([(wave.head, wave.melee, len(wave.hp)) for wave in enemy]))
    if own and enemy:
        front = (own[0].head + WIDTH - enemy[0].head) / 2
    else:
        front = own[0].head if own else WIDTH - enemy[0].head if enemy else MIDDLE_X
    engaged = bool(own and enemy) and own[0].head == front

    stances = patch.balance.stances
    farm_x = max(floor(front - stances.farm_cells), OWN_TOWER[0])
    if not allies.under_tower:
        farm_x = min(farm_x, ENEMY_TOWER[0] - patch.tower_range - 1)
    push_x = max(floor(front - stances.push_cells), OWN_TOWER[0])
    after_fire = (
        under_fire(patch, enemy[0], enemies, shots, allies.firepower if engaged else 0) if enemy else ()
    )
    return Field(allies, enemies, engaged, (farm_x, MIDDLE_Y), (push_x, MIDDLE_Y), after_fire)


def under_fire(
    patch: Patch, wave: Wave, formation: Formation, shots: int, minion_fire: int
) -> tuple[int, ...]:
    """A wave's health after the tower's whole shots and then the minions' pooled fire, front first."""
    left = list(wave.hp)
    for index in formation.under_tower:
        kind = kind_of(patch, formation.own[index])
        while shots and left[index]:
            left[index] = max(left[index] - fixed(kind.hp * kind.tower_shot_share), 0)
            shots -= 1
    for index, hp in enumerate(left):
        if minion_fire <= hp:
            left[index] = hp - minion_fire
            break
        left[index] = 0
        minion_fire -= hp
    return tuple(left)


@lru_cache(maxsize=2048)
def _formation(patch: Patch, shape: _Shape) -> Formation:
    numbers = patch.balance.waves
    own = []
    for wave, (head, melee, size) in enumerate(shape):
        for index in range(size):
            kind, last = (numbers.melee, melee - 1) if index < melee else (numbers.caster, size - 1)
            at = (max(head - kind.cells_behind_front, 0), MIDDLE_Y + _ROWS[(last - index) % len(_ROWS)])
            own.append(Minion(wave, index, index < melee, at))
    leading = [minion for minion in own if minion.wave == 0]
    return Formation(
        tuple(own),
        tuple(Minion(each.wave, each.index, each.melee, (WIDTH - each.at[0], each.at[1])) for each in own),
        tuple(minion.index for minion in leading if distance(minion.at, ENEMY_TOWER) <= patch.tower_range),
        sum(firepower(patch, minion) for minion in leading),
    )
