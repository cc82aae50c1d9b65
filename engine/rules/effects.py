"""Carrying out what abilities yield, and the triggers that this sets off."""

import logging
from collections.abc import Iterable

from engine.model.abilities import Cast, Cause, Trigger
from engine.model.buffs import Buff, added, recast_tag, with_charge_spent
from engine.model.choices import BASIC_ATTACK
from engine.model.effects import (
    FOE,
    SELF,
    Apply,
    Damage,
    Effect,
    GainEnergy,
    Heal,
    Knockback,
    OpenRecast,
    SpendCharge,
    Target,
)
from engine.model.events import Healed
from engine.model.units import fixed, points
from engine.rules.damage import after_resistance, damage_minion, healing_received, suffer
from engine.rules.fighter import Fighter

logger = logging.getLogger(__name__)

MAX_CHAIN_DEPTH = 100
_THIS_TURN_AND_NEXT = 2


def apply(me: Fighter, foe: Fighter, effects: Iterable[Effect], cause: Cause) -> int:
    """Returns the damage that the effects themselves did to the opponent."""
    dealt = 0
    for effect in effects:
        # Several times faster than a `match` on classes, and this is the busiest loop in a fight.
        if type(effect) is Damage:
            dealt += _damage(me, foe, effect, cause)
        elif type(effect) is Apply:
            _add_buff(me, foe, effect.target, effect.buff)
        elif type(effect) is GainEnergy:
            me.energy = min(me.energy + fixed(effect.amount), me.stats.max_energy)
        elif type(effect) is SpendCharge:
            me.buffs = with_charge_spent(me.buffs, effect.tag)
            me.stale_stats = True
        elif type(effect) is OpenRecast:
            _add_buff(
                me, foe, SELF, Buff(recast_tag(effect.slot), turns=_THIS_TURN_AND_NEXT, removable=False)
            )
        elif type(effect) is Heal:
            me.healing += fixed(effect.amount)
            me.events.append(Healed(me.side, points(healing_received(me, fixed(effect.amount)))))
        elif type(effect) is Knockback:
            foe.thrown = effect.cells
    return dealt


def fire(me: Fighter, foe: Fighter, trigger: Trigger, cause: Cause) -> None:
    """Run his hooks on a trigger. One that is already running, further up the chain, is skipped."""
    for hook in me.kit.hooks.get(trigger, ()):
        running, name = me.triggers_running, hook.slot + trigger
        rank = me.was.ranks.get(hook.slot, 0) if hook.source == "skill" else 1
        if name in running or not rank:
            continue
        if len(running) + len(foe.triggers_running) >= MAX_CHAIN_DEPTH:
            logger.warning("A chain of triggers stopped at depth %d, at %s", MAX_CHAIN_DEPTH, hook.slot)
            return
        me.triggers_running = (*running, name)
        effects = hook.effects(Cast(me, foe, hook.slot, rank, cause), hook.amounts)
        apply(me, foe, effects, Cause(hook.slot, chained=True))
        me.triggers_running = running


def _add_buff(me: Fighter, foe: Fighter, target: Target, buff: Buff) -> None:
    if isinstance(target, str):
        bearer = foe if target == FOE else me
        bearer.buffs = added(bearer.buffs, buff)
        bearer.stale_stats |= buff.stat is not None


def _damage(me: Fighter, foe: Fighter, damage: Damage, cause: Cause) -> int:
    target = damage.target
    vamp = (
        0 if cause.chained else me.stats.life_steal if cause.source == BASIC_ATTACK else me.stats.spell_vamp
    )
    if not isinstance(target, str):
        amount = fixed(damage.amount)
        damage_minion(me, target, amount)
        me.healing += round(amount * vamp)
        return 0
    if target != FOE:
        suffer(me, cause.source, after_resistance(me, damage.amount, damage.type))
        return 0

    amount = after_resistance(foe, damage.amount, damage.type, me.stats.lethality)
    if cause.chained:
        suffer(foe, cause.source, amount)
    else:
        foe.harm += amount
    me.healing += round(amount * vamp)
    if "hit" in me.kit.hooks or "struck" in foe.kit.hooks:
        cause = Cause(cause.source, cause.chained, damage.type)
        fire(me, foe, "hit", cause)
        fire(foe, me, "struck", cause)
    return amount
