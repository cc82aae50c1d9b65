"""The end of a turn for one champion: damage over time, regeneration, levels, buffs and recall."""

from engine.model.buffs import aged
from engine.model.events import LevelUp, Recall
from engine.model.lane import BASE, OWN_TOWER
from engine.model.units import fixed
from engine.rules.damage import healing_received, settle, suffer
from engine.rules.fighter import Fighter


def upkeep(me: Fighter) -> None:
    if me.stats.burn and me.hp:
        for buff in me.buffs:
            if buff.stat == "burn":
                suffer(me, buff.tag, fixed(buff.value))
        settle(me)
    if me.hp:
        stats = me.stats
        if me.hp < stats.max_hp:
            me.hp += healing_received(me, stats.hp_per_turn)
        if me.energy < stats.max_energy:
            me.energy = min(me.energy + stats.energy_per_turn, stats.max_energy)
        thresholds = me.patch.experience_for_level
        while me.level < len(thresholds) and me.experience >= thresholds[me.level]:
            _level_up(me)
    if me.buffs:
        count, me.buffs = len(me.buffs), aged(me.buffs)
        if len(me.buffs) < count:
            me.refresh_stats()
            me.hp, me.energy = min(me.hp, me.stats.max_hp), min(me.energy, me.stats.max_energy)


def advance_recall(me: Fighter) -> tuple[int, int, int]:
    """Returns his turns of channel, his turns away and his recalls used."""
    was, numbers = me.was, me.patch.balance.recall
    if was.away:
        if was.away == 1:
            me.at = OWN_TOWER
            me.events.append(Recall(me.side, "back"))
        return 0, was.away - 1, was.recalls
    channelling = me.choice.stance == "RECALL"
    if not channelling or me.damaged:
        if channelling or was.channel:
            me.events.append(Recall(me.side, "cancelled"))
        return 0, 0, was.recalls
    if was.channel + 1 < numbers.channel_turns:
        me.events.append(Recall(me.side, "channel"))
        return was.channel + 1, 0, was.recalls
    me.at, me.hp, me.energy = BASE, me.stats.max_hp, me.stats.max_energy
    me.events.append(Recall(me.side, "home"))
    return 0, numbers.away_turns, was.recalls + 1


def _level_up(me: Fighter) -> None:
    before = me.stats
    me.level += 1
    me.refresh_stats()
    me.hp += me.stats.max_hp - before.max_hp
    me.energy += me.stats.max_energy - before.max_energy
    me.events.append(LevelUp(me.side, me.level))
