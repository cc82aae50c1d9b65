"""The two ends of a turn: their triggers, damage over time, regeneration, levels, buffs, forms and recall."""

from engine.model.abilities import Cause
from engine.model.buffs import OVER_TIME, aged
from engine.model.events import LevelUp, Recall
from engine.model.lane import BASE, OWN_TOWER
from engine.model.state import stowed_slot
from engine.rules.damage import healing_received, settle, settle_both, suffer, tick
from engine.rules.effects import fire, fire_for_both
from engine.rules.fighter import Fighter


def open_turn(blue: Fighter, red: Fighter) -> None:
    if "turn_start" in blue.kit.hooks or "turn_start" in red.kit.hooks:
        fire_for_both(blue, red, "turn_start")


def close_turn(blue: Fighter, red: Fighter) -> None:
    if "turn_end" in blue.kit.hooks or "turn_end" in red.kit.hooks:
        fire_for_both(blue, red, "turn_end")
    if blue.stats.burn or red.stats.burn:
        _damage_over_time(blue, red)
        _damage_over_time(red, blue)
        settle_both(blue, red)
    _upkeep(blue, red)
    _upkeep(red, blue)


def _damage_over_time(me: Fighter, foe: Fighter) -> None:
    by_tag: dict[str, int] = {}
    for buff in me.buffs if me.hp else ():
        if buff.stat in OVER_TIME:
            by_tag[buff.tag] = by_tag.get(buff.tag, 0) + tick(me, foe, buff)
    for tag, amount in by_tag.items():
        suffer(me, tag, amount)


def _upkeep(me: Fighter, foe: Fighter) -> None:
    if me.hp:
        stats = me.stats
        if me.hp < stats.max_hp:
            me.hp += healing_received(me, stats.hp_per_turn)
        if me.energy < stats.max_energy:
            me.energy = min(me.energy + stats.energy_per_turn, stats.max_energy)
        thresholds = me.patch.experience_for_level
        while me.level < len(thresholds) and me.experience >= thresholds[me.level]:
            _level_up(me, foe)
    if me.buffs:
        count, me.buffs = len(me.buffs), aged(me.buffs)
        if len(me.buffs) < count:
            _refresh_within_limits(me)
    if me.next_form is not None:
        _change_form(me, me.next_form)


def _refresh_within_limits(me: Fighter) -> None:
    me.refresh_stats()
    if me.hp > me.stats.max_hp or me.energy > me.stats.max_energy:
        me.hp, me.energy = min(me.hp, me.stats.max_hp), min(me.energy, me.stats.max_energy)


def _change_form(me: Fighter, form: str) -> None:
    """A slot's cooldown is always its present skill's. Another form's runs on under `stowed_slot`."""
    forms, ready_on = me.patch.balance.champions[me.was.id].forms, dict(me.ready_on)
    for slot in me.was.ranks:
        old, new = (each if each and slot in forms[each].skills else "" for each in (me.form, form))
        if slot in ready_on:
            ready_on[stowed_slot(slot, old)] = ready_on.pop(slot)
        if (stowed := stowed_slot(slot, new)) in ready_on:
            ready_on[slot] = ready_on.pop(stowed)
    me.form, me.next_form, me.ready_on = form, None, ready_on
    _refresh_within_limits(me)


def advance_recall(me: Fighter) -> tuple[int, int, int]:
    """Returns the turns of channel, the turns away and the recalls used."""
    was = me.was
    if was.away:
        if was.away == 1:
            me.at = OWN_TOWER
            me.events.append(Recall(me.side, "back"))
        return 0, was.away - 1, was.recalls
    channelling = me.choice.stance == "RECALL"
    if not channelling or me.interrupted:
        if channelling or was.channel:
            me.events.append(Recall(me.side, "cancelled"))
        return 0, 0, was.recalls
    numbers = me.patch.balance.recall
    if was.channel + 1 < numbers.channel_turns:
        me.events.append(Recall(me.side, "channel"))
        return was.channel + 1, 0, was.recalls
    me.at, me.hp, me.energy = BASE, me.stats.max_hp, me.stats.max_energy
    me.events.append(Recall(me.side, "home"))
    return 0, numbers.away_turns, was.recalls + 1


def _level_up(me: Fighter, foe: Fighter) -> None:
    before = me.stats
    me.level += 1
    me.refresh_stats()
    me.hp += me.stats.max_hp - before.max_hp
    me.energy += me.stats.max_energy - before.max_energy
    me.events.append(LevelUp(me.side, me.level))
    fire(me, foe, "level_up", Cause("level_up"))
    settle(me)
