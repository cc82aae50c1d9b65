"""What matters now, in a clause or two."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, repeat
from math import inf
from operator import attrgetter

from engine import Frame, MinionFrame, Side, SideFrame
from engine.model import CONTROLS, OWN_TOWER, Place, distance, on_map, recast_tag
from matches.story.book import book
from matches.story.phrase import Value
from matches.story.tips import skill_key
from matches.story.voice import Voice

LONGEST_SITUATION = {"ko": 45, "en": 90}
_LOW_HEALTH = 0.3
_CLOSE_CELLS = 8
_FARMING_CELLS = 20
_AT, _LOW = attrgetter("at"), attrgetter("low")

Fact = tuple[str, dict[str, Value]]


def situation(voice: Voice, frame: Frame, offered: list[str]) -> str:
    if frame.winner:
        return ""
    me, foe = frame.side(voice.left), frame.side(voice.right)
    if voice.side is None:
        return voice.say("now.score", voice.left, cs=me.cs, other_cs=foe.cs)
    if me.away:
        return voice.vary("now.away", frame.turn, {"turns": me.away})

    reach = frame.tower_range
    first, longest = "", LONGEST_SITUATION[voice.language]
    for key, values in chain(_urgent(voice, me, foe, offered, reach), _lane(voice, me, foe, offered, reach)):
        clause = voice.vary(key, frame.turn, values)
        if not first:
            first = clause
        elif len(first) + len(clause) < longest:
            return f"{first} {clause}"
    return first or voice.vary("now.nothing_due" if foe.minions else "now.no_wave", frame.turn, {})


def _urgent(voice: Voice, me: SideFrame, foe: SideFrame, offered: list[str], reach: int) -> Iterator[Fact]:
    is_under_tower = _under_tower(me.at, voice.right, reach)
    has_wave = (is_under_tower or "AA_TOWER" in offered) and _wave_at_tower(me, voice.right, reach)
    if is_under_tower:
        yield "now.under_tower" if has_wave else "now.under_tower_alone", {}
    if me.channel:
        yield "now.recalling", {}
    yield from _kits(voice, me, foe, offered)
    if _is_low(me):
        yield "now.low_can_recall" if "RECALL" in offered and not me.channel else "now.low", {}
    if foe.hidden:
        yield "now.foe_hidden", {}
    elif foe.away:
        yield "now.foe_away", {"turns": foe.away}
    elif foe.channel:
        yield "now.foe_recalling", {}
    elif _is_low(foe):
        yield "now.foe_low", {}
    if "AA_TOWER" in offered and not is_under_tower:
        yield "now.near_tower" if has_wave else "now.near_tower_alone", {}
    if me.hidden and not foe.away:
        yield "now.hidden", {}


def _kits(voice: Voice, me: SideFrame, foe: SideFrame, offered: list[str]) -> Iterator[Fact]:
    if me.buffs or foe.buffs or _is_low(me) or _is_low(foe):
        for fact in _champions(voice, me, foe, offered):
            if fact[0] in voice.book.entries:
                yield fact
    chances = _keys(voice.language, me.champion, "chances")
    for choice in filter(chances.__contains__, offered):
        yield chances[choice], {}


def _champions(voice: Voice, me: SideFrame, foe: SideFrame, offered: list[str]) -> Iterator[Fact]:
    """Yield what buffs and low health mean to the two kits, most urgent first. Some have no wording."""
    own, in_sight = voice.book.key_for, not (foe.hidden or foe.away)
    foe_buffs = foe.buffs if in_sight else []
    borne = [(buff, own(foe.champion, f"afflicted.{buff.tag}")) for buff in me.buffs]
    borne += [(buff, own(me.champion, f"afflicting.{buff.tag}")) for buff in foe_buffs]
    yield from ((key, {}) for buff, key in borne if buff.tag in CONTROLS)
    if in_sight and _is_low(foe):
        yield from ((f"{me.champion}.finishers.{choice}", {}) for choice in offered)
    if in_sight and _is_low(me):
        ready = (slot for slot, rank in foe.skills.items() if rank and slot not in foe.cooldowns)
        yield from ((f"{foe.champion}.executions.{skill_key(slot, foe.form or '')}", {}) for slot in ready)
    yield from ((f"{foe.champion}.threats.{buff.tag}", {}) for buff in foe_buffs)
    for buff, key in borne:
        if buff.tag not in CONTROLS:
            yield key, {"stacks": buff.stacks}
    if in_sight:
        for key, owner, target in (("now.shadow_near", foe, me), ("now.my_shadow_near", me, foe)):
            if any(buff.at and distance(buff.at, target.at) <= _CLOSE_CELLS for buff in owner.buffs):
                yield key, {}


@cache
def _keys(language: str, champion: str, section: str) -> dict[str, str]:
    """Map each choice or slot in a section of the champion's phrase book to its key."""
    prefix = f"{champion}.{section}."
    return {key.removeprefix(prefix): key for key in book(language).entries if key.startswith(prefix)}


def _lane(voice: Voice, me: SideFrame, foe: SideFrame, offered: list[str], reach: int) -> Iterator[Fact]:
    present = not (foe.hidden or foe.away)
    mine_is_due = "CS_SAFE" in offered
    theirs_is_due = present and _is_any_within(filter(_LOW, me.minions), foe.at, _FARMING_CELLS)
    if mine_is_due:
        yield "now.both_due" if theirs_is_due else "now.last_hit_due", {}
    elif theirs_is_due:
        yield "now.foe_due", {}
    if present:
        if foe.cooldowns:
            yield from _openings(voice, foe)
        if distance(me.at, foe.at) <= _CLOSE_CELLS:
            yield "now.close", {}
    if _wave_at_tower(foe, voice.left, reach):
        yield "now.crashing", {}
    elif foe.minions and not (me.minions or me.hidden):
        yield "now.no_cover", {}
    elif not mine_is_due and any(map(_LOW, foe.minions)):
        yield "now.too_far", {}


def _openings(voice: Voice, foe: SideFrame) -> Iterator[Fact]:
    """A skill is not down while its recast is open."""
    openings = _keys(voice.language, foe.champion, "openings")
    for slot, wait in foe.cooldowns.items():
        key = openings.get(skill_key(slot, foe.form or ""))
        if key and all(buff.tag != recast_tag(slot) for buff in foe.buffs):
            yield "now.skill_down", {"skill": voice.book.say(key), "turns": wait}


def _is_low(champion: SideFrame) -> bool:
    return champion.hp < champion.max_hp * _LOW_HEALTH


def _under_tower(place: Place, owner: Side, reach: int) -> bool:
    return distance(place, on_map(owner, OWN_TOWER)) <= reach


def _wave_at_tower(attacker: SideFrame, owner: Side, reach: int) -> bool:
    return _is_any_within(attacker.minions, on_map(owner, OWN_TOWER), reach)


def _is_any_within(minions: Iterable[MinionFrame], place: Place, reach: int) -> bool:
    return min(map(distance, map(_AT, minions), repeat(place)), default=inf) <= reach
