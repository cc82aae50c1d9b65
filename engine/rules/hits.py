"""The three hit tables: what the target chose decides whether an attack lands. Both have already moved."""

from math import inf

from msgspec import Struct
from msgspec.structs import replace

from engine.model.abilities import Delivery, Echo
from engine.model.buffs import find
from engine.model.choices import Move
from engine.model.effects import Minion
from engine.model.events import Result, Why
from engine.model.lane import OWN_TOWER, distance, lies_between, mirror, walk
from engine.rules.figure import Figure
from engine.rules.movement import EVASIVE_DASHES, distance_run, slips_away

_SHELTERING = frozenset({"CS_SAFE", "WAIT", "CS_PUSH", "HARASS_POS"})
_ESCAPES: dict[str, Why] = {"blink": "blink", "BUSH_IN": "bush", **dict.fromkeys(EVASIVE_DASHES, "dash")}


class Verdict(Struct, frozen=True, gc=False):
    result: Result
    why: Why
    blocker: Minion | None = None
    echo: Echo | None = None


_HIT = Verdict("hit", "exposed")
_OUT_OF_RANGE = Verdict("missed", "out_of_range")
_WALLED = Verdict("blocked", "wall")
_SIDESTEPS: dict[str, Why] = {"MV_DODGE": "dodged", "through_minion": "dash"}


def judge_move(me: Figure, foe: Figure, move: Move) -> Verdict:
    verdict = judge_cast(me, foe, move)
    if (origin := me.second_origin) and move.action.echoed and not me.choice.blind:
        copy = judge_cast(replace(me, start=origin, at=origin), foe, move)
        if copy.result == "hit":
            return replace(verdict, echo="too") if verdict.result == "hit" else replace(copy, echo="alone")
        return copy if verdict.why == "out_of_range" else verdict
    if move.inner and verdict.why == "exposed" and distance(me.at, mirror(foe.at)) <= move.inner:
        return Verdict("hit", "too_close")
    return verdict


def reach_of(me: Figure, move: Move) -> int:
    """A skillshot that is aimed at the wave goes no farther than the wave."""
    at_wave = move.action.sweeps and me.choice.stance == "CS_PUSH"
    return min(move.reach, me.patch.balance.waves.cover_cells) if at_wave else move.reach


def judge_cast(me: Figure, foe: Figure, move: Move) -> Verdict:
    """One cast from where `me` stands, whatever its copy does."""
    action, reach = move.action, reach_of(me, move)
    assert action.delivery
    if foe.away or (action.needs_mark and not find(foe.was.buffs, action.needs_mark)):
        return _OUT_OF_RANGE
    is_walled = foe.walled and action.is_projectile
    if me.choice.blind:
        # Every miss reads the same, or its reason would tell what the hidden champion did.
        is_open = not is_walled and (foe.choice.motion == "BUSH_IN" or foe.choice.attacks)
        return Verdict("hit" if is_open and _in_range(me, foe, reach) else "missed", "blind")
    if action.homing:
        verdict = _judge_homing(foe)
    else:
        verdict = _judge(me, foe, action.delivery, reach, ignores_cover=action.piercing or me.began_hidden)
    return _WALLED if is_walled and verdict.result == "hit" else verdict


def judge_swings(me: Figure, foe: Figure) -> Verdict:
    verdict = _judge_reach(me, foe)
    return _WALLED if foe.walled and me.kit.ranged and verdict.result == "hit" else verdict


def _judge_reach(me: Figure, foe: Figure) -> Verdict:
    motion = me.choice.motion
    if motion == "pursue":
        return _judge_homing(foe)
    if motion != "ALL_IN":
        return _judge(me, foe, "targeted", me.reach, ignores_cover=True)
    if slips_away(foe):
        return Verdict("missed", _ESCAPES[foe.choice.motion])
    arrived = distance(me.at, mirror(foe.at)) <= me.reach
    if _runs(foe):
        caught = arrived and me.move_cells > distance_run(foe)
        return Verdict("hit", "caught") if caught else Verdict("missed", "outran")
    return _HIT if arrived else _OUT_OF_RANGE


def _judge(me: Figure, foe: Figure, delivery: Delivery, reach: int, *, ignores_cover: bool) -> Verdict:
    if not _in_range(me, foe, reach):
        return _OUT_OF_RANGE
    if slips_away(foe):
        return Verdict("missed", _ESCAPES[foe.choice.motion])
    if _runs(foe):
        early_in_the_run = mirror(walk(foe.start, OWN_TOWER, foe.move_cells // 3))
        if delivery != "skillshot" and distance(me.start, early_in_the_run) <= reach:
            return Verdict("hit", "caught")
        return Verdict("missed", "outran")
    if delivery != "skillshot":
        return _HIT
    if why := _SIDESTEPS.get(foe.choice.motion):
        return Verdict("missed", why)
    return _judge_cover(me, foe, ignores_cover=ignores_cover)


def _judge_cover(me: Figure, foe: Figure, *, ignores_cover: bool) -> Verdict:
    motion = foe.choice.motion
    if motion not in _SHELTERING:
        return _HIT
    if not (blocker := cover(me, foe)):
        return Verdict("hit", "no_cover")
    if ignores_cover:
        return Verdict("hit", "past_cover")
    return Verdict("blocked", "screen" if motion == "HARASS_POS" else "cover", blocker)


def cover(me: Figure, foe: Figure) -> Minion | None:
    """The minion that would stop a skillshot at the opponent. One beside or behind a farmer will do."""
    motion = foe.choice.motion
    waves, target = me.patch.balance.waves, mirror(foe.at)
    blocker, nearest = None, inf
    for minion in me.ground.enemies.opposed if motion in _SHELTERING else ():
        if (gap := distance(me.start, minion.at)) < nearest and (
            lies_between(minion.at, me.start, target, waves.screen_cells)
            if motion == "HARASS_POS"
            else distance(minion.at, target) <= waves.cover_cells
        ):
            blocker, nearest = minion, gap
    return blocker


def _judge_homing(foe: Figure) -> Verdict:
    if foe.choice.motion == "blink":
        return Verdict("missed", "blink")
    return Verdict("hit", "caught") if _runs(foe) or slips_away(foe) else _HIT


def _runs(foe: Figure) -> bool:
    return foe.choice.motion == "RETREAT" and foe.start != OWN_TOWER


def _in_range(me: Figure, foe: Figure, reach: int) -> bool:
    return distance(me.start, mirror(foe.start)) <= reach or distance(me.at, mirror(foe.at)) <= reach
