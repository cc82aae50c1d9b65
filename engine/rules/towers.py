"""Towers shooting champions, and champions and minions hitting towers."""

from typing import Literal

from engine.model.events import TowerHit
from engine.model.lane import ENEMY_TOWER, distance
from engine.model.units import fixed, mitigated, points
from engine.rules.damage import after_resistance, suffer
from engine.rules.field import tower_shots
from engine.rules.fighter import Fighter
from engine.rules.swings import landed_on_tower, take_swings
from engine.rules.waves import siege_line


def shoot_intruder(intruder: Fighter) -> bool:
    """Let the enemy tower shoot the intruder, if it would. Returns whether it did."""
    patch = intruder.patch
    if distance(intruder.at, ENEMY_TOWER) > patch.tower_range or not intruder.hp:
        return False
    if intruder.ground.allies.under_tower and not intruder.hurt_foe:
        return False
    fire = patch.balance.tower.attack_damage * tower_shots(patch, intruder.turn)
    suffer(intruder, "tower", after_resistance(intruder, fire, "physical"))
    return True


def swing_at_tower(me: Fighter, foe: Fighter) -> None:
    count = take_swings(me)
    share = 1 if me.ground.allies.under_tower else me.patch.balance.tower.share_without_minions
    _damage_tower(me, "champion", count * me.stats.attack_damage * share)
    for _ in range(count):
        landed_on_tower(me, foe)


def besiege(me: Fighter, minion_fire: int) -> None:
    """For minions that are fighting no others."""
    waves = me.team.waves
    if waves and minion_fire and waves[0].head >= siege_line(me.patch):
        _damage_tower(me, "minions", points(minion_fire) * me.patch.balance.waves.share_on_towers)


def _damage_tower(me: Fighter, source: Literal["champion", "minions"], amount: float) -> None:
    dealt = fixed(mitigated(amount, me.patch.balance.tower.armor))
    me.tower_damage += dealt
    me.events.append(TowerHit(me.side, source, points(dealt)))
