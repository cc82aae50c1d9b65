"""Carrying out what abilities yield, and the triggers that this sets off."""

import logging
from collections.abc import Iterable

from msgspec.structs import replace

from engine.model.abilities import Cast, Cause, Trigger
from engine.model.buffs import Buff, added, cleansed, recast_tag, with_charge_spent
from engine.model.choices import BASIC_ATTACK, ULTIMATE
from engine.model.effects import (
    FOE,
    SELF,
    Announce,
    Apply,
    ChangeForm,
    Cleanse,
    Damage,
    Disable,
    Effect,
    GainEnergy,
    Hasten,
    Heal,
    Knockback,
    Minion,
    OpenRecast,
    Rest,
    SpendCharge,
    Target,
)
from engine.model.events import Disabled, Healed, ItemActed
from engine.model.units import fixed, points
from engine.rules.damage import after_resistance, damage_minion, healing_received, settle_both, suffer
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
            dealt += deal(me, foe, effect, cause)
        elif type(effect) is Apply:
            _add_buff(me, foe, effect.target, effect.buff)
        elif type(effect) is GainEnergy:
            me.energy = min(me.energy + fixed(effect.amount), me.stats.max_energy)
        elif type(effect) is SpendCharge:
            count, me.buffs = len(me.buffs), with_charge_spent(me.buffs, effect.tag)
            me.stale_stats |= len(me.buffs) < count
        elif type(effect) is Announce:
            _announce(me, effect.item)
        elif type(effect) is Hasten:
            _hasten(me, effect.turns)
        else:
            _apply_rarer(me, foe, effect)
    return dealt


def _apply_rarer(me: Fighter, foe: Fighter, effect: Effect) -> None:
    if type(effect) is OpenRecast:
        window = Buff(recast_tag(effect.slot), turns=effect.turns, removable=False, charges=effect.charges)
        _add_buff(me, foe, SELF, window)
    elif type(effect) is Heal:
        me.healing += fixed(effect.amount)
        me.events.append(Healed(me.side, points(healing_received(me, fixed(effect.amount)))))
    elif type(effect) is Cleanse:
        me.buffs = cleansed(me.buffs, effect.tag, effect.stat)
        me.stale_stats = True
    elif type(effect) is Disable:
        _disable(me, foe, effect)
    elif type(effect) is Knockback:
        foe.thrown = effect.cells
    elif type(effect) is ChangeForm:
        me.next_form = effect.form
    elif type(effect) is Rest:
        hooks = (hook for hooks in me.kit.hooks.values() for hook in hooks if hook.slot == effect.slot)
        me.ready_on = {**me.ready_on, effect.slot: me.turn + next(hooks).rest}


def fire(me: Fighter, foe: Fighter, trigger: Trigger, cause: Cause, struck: tuple[Target, ...] = ()) -> int:
    """Run the hooks of `me` on a trigger, and return their damage to the opponent.

    One that is already running, further up the chain, is skipped.
    """
    dealt, running = 0, me.triggers_running
    for hook in me.kit.hooks.get(trigger, ()):
        rank = me.was.ranks.get(hook.slot, 0) if hook.source == "skill" else 1
        if not rank or hook.name in running or (hook.rest and me.ready_on.get(hook.slot, 0) > me.turn):
            continue
        if len(running) + len(foe.triggers_running) >= MAX_CHAIN_DEPTH:
            logger.warning("A chain of triggers stopped at depth %d, at %s", MAX_CHAIN_DEPTH, hook.slot)
            break
        me.triggers_running = (*running, hook.name)
        effects = hook.effects(Cast(me, foe, hook.slot, rank, cause, struck), hook.amounts)
        dealt += apply(me, foe, effects, hook.cause)
        me.triggers_running = running
    return dealt


def fire_for_both(blue: Fighter, red: Fighter, trigger: Trigger) -> None:
    """Run both living champions' hooks, from the same state."""
    cause = Cause(trigger)
    if blue.hp and trigger in blue.kit.hooks:
        fire(blue, red, trigger, cause)
    if red.hp and trigger in red.kit.hooks:
        fire(red, blue, trigger, cause)
    settle_both(blue, red)


def _announce(me: Fighter, item: str) -> None:
    if (event := ItemActed(me.side, item)) not in me.events:
        me.events.append(event)


def _hasten(me: Fighter, turns: int) -> None:
    me.ready_on = {
        slot: max(ready - turns, 0) if slot in me.was.ranks and slot != ULTIMATE else ready
        for slot, ready in me.ready_on.items()
    }


def _disable(me: Fighter, foe: Fighter, effect: Disable) -> None:
    patch, control = foe.patch, effect.control
    tenacity = 0 if control == "airborne" else foe.stats.tenacity
    if foe.was.stats(patch).control:
        foe.events.append(Disabled(foe.side, control, "repeat"))
    elif effect.seconds * (1 - tenacity) < patch.balance.least_control_seconds:
        foe.events.append(Disabled(foe.side, control, "tenacity"))
    else:
        _add_buff(me, foe, FOE, Buff(control, control, 1.0, _THIS_TURN_AND_NEXT))
        foe.events.append(Disabled(foe.side, control))


def _add_buff(me: Fighter, foe: Fighter, target: Target, buff: Buff) -> None:
    if type(target) is str:
        bearer = foe if target == FOE else me
        bearer.buffs = added(bearer.buffs, buff)
        if buff.stat or buff.at:
            bearer.stale_stats = True


def deal(me: Fighter, foe: Fighter, damage: Damage, cause: Cause) -> int:
    """Returns what the opponent took of it."""
    target = damage.target
    vamp = (
        0 if cause.chained else me.stats.life_steal if cause.source == BASIC_ATTACK else me.stats.spell_vamp
    )
    if type(target) is Minion:
        amount = fixed(damage.amount)
        damage_minion(me, target, amount)
        if vamp:
            me.healing += round(amount * vamp)
        return 0
    if target != FOE:
        suffer(me, cause.source, after_resistance(me, damage.amount, damage.type))
        return 0

    guard = foe.stats.attack_guard if cause.source == BASIC_ATTACK else 0
    amount = after_resistance(foe, damage.amount * (1 - guard), damage.type, me.stats)
    if cause.chained and not cause.on_hit:
        suffer(foe, cause.source, amount)
    else:
        foe.harm += amount
    if vamp:
        me.healing += round(amount * vamp)
    if "hit" in me.kit.hooks or "struck" in foe.kit.hooks:
        cause = replace(cause, damage_type=damage.type, amount=damage.amount, dealt=points(amount))
        if "hit" in me.kit.hooks:
            fire(me, foe, "hit", cause)
        if "struck" in foe.kit.hooks:
            fire(foe, me, "struck", cause)
    return amount
