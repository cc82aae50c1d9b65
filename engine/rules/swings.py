"""Basic attacks: how many a champion has this turn, and what one does."""

from engine.model.abilities import Cause
from engine.model.choices import BASIC_ATTACK
from engine.model.effects import Damage, Target
from engine.model.units import FIXED
from engine.rules.effects import deal, fire
from engine.rules.fighter import Fighter

_SWING = Cause(BASIC_ATTACK)


def take_swings(me: Fighter) -> int:
    choice = me.choice
    if choice.fixed_swings:
        return choice.fixed_swings
    count, me.swing_carry = divmod(me.swing_carry + me.stats.swings_per_turn, FIXED)
    if choice.move and choice.move.action.costs_swing:
        count -= 1
    if me.ran_far:
        count -= 1
    return count if count > 0 else 1


def swing(me: Fighter, foe: Fighter, target: Target) -> int:
    stats = me.stats
    damage = stats.attack_damage if type(target) is str else stats.attack_damage + stats.minion_damage
    dealt = deal(me, foe, Damage(target, damage, "physical"), _SWING)
    return dealt + fire(me, foe, "swing", _SWING, (target,)) if "swing" in me.kit.hooks else dealt


def landed_on_tower(me: Fighter, foe: Fighter) -> None:
    fire(me, foe, "swing", _SWING)
