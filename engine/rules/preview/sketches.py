"""Where a turn would put everybody, for the lane to draw. Places are in the player's own coordinates."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.model.abilities import Delivery
from engine.model.choices import BASIC_ATTACK
from engine.model.events import Attack, Result, Why
from engine.model.lane import BLUE, ENEMY_TOWER, RED, Place, Side, distance, mirror, place_on_map
from engine.rules.fighter import Fighter
from engine.rules.hits import cover, judge_cast, reach_of
from engine.rules.turn import Turn, take_places

Seat = Literal["me", "foe"]


class Stand(Struct, frozen=True, gc=False):
    """A champion is `at` one place as blows are struck, and `ends` at another if thrown.

    `cover` is the minion that would stop a skillshot at them.
    """

    at: Place
    ends: Place
    cover: Place | None
    under_tower: bool
    shadow: Place | None


class Shot(Struct, frozen=True, gc=False):
    """One attack from one origin. A `reach` of 0 has no limit."""

    by: Seat
    action: str
    delivery: Delivery
    origin: Place
    target: Place
    reach: int
    inner: int
    result: Result
    why: Why
    blocker: Place | None


class Sketch(Struct, frozen=True, gc=False):
    me: Stand
    foe: Stand
    shots: tuple[Shot, ...]


def sketch(turn: Turn, side: Side) -> Sketch:
    assert turn.report.blue
    assert turn.report.red
    return sketch_from_places(side, turn, *take_places(turn.before, turn.report.blue, turn.report.red))


def sketch_from_places(side: Side, turn: Turn, blue: Fighter, red: Fighter) -> Sketch:
    me, foe = (blue, red) if side == BLUE else (red, blue)
    shots = (*_shots(turn, "me", me, foe), *_shots(turn, "foe", foe, me))
    return Sketch(_stand(turn, "me", me, foe), _stand(turn, "foe", foe, me), shots)


def _seen(seat: Seat, place: Place) -> Place:
    """From that seat's own coordinates to the player's."""
    return place_on_map(BLUE if seat == "me" else RED, place)


def _stand(turn: Turn, seat: Seat, me: Fighter, foe: Fighter) -> Stand:
    now = turn.after.team(me.side).champion
    ends = me.at if now.away or me.away else now.at
    blocker, shadow = cover(foe, me), now.stats(me.patch).second_origin or me.second_origin
    return Stand(
        _seen(seat, me.at),
        _seen(seat, ends),
        _seen("foe" if seat == "me" else "me", blocker.at) if blocker else None,
        distance(ends, ENEMY_TOWER) <= me.patch.tower_range,
        shadow and _seen(seat, shadow),
    )


def _shots(turn: Turn, seat: Seat, me: Fighter, foe: Fighter) -> Iterator[Shot]:
    move, target = me.choice.move, _seen(seat, mirror(foe.at))
    for event in turn.report.events:
        if type(event) is not Attack or event.by != me.side:
            continue
        if event.action == BASIC_ATTACK or not move:
            reach, inner = me.reach, 0
        else:
            reach, inner = reach_of(me, move), move.inner
        # A skillshot leaves as its caster sets out, unless only the walk brings it in range.
        is_early = event.delivery == "skillshot" and distance(me.start, mirror(foe.start)) <= reach
        origin = _seen(seat, me.start if is_early else me.at)
        blocker = event.at and _seen(seat, place_on_map(me.side, event.at))
        shot = Shot(
            seat, event.action, event.delivery, origin, target, reach, inner, event.result, event.why, blocker
        )
        if move and event.action == move.action.id and move.action.echoed and (shadow := me.second_origin):
            # The event has one verdict for the two casts.
            for caster in (me,) if me.choice.blind else (me, replace(me, start=shadow, at=shadow)):
                verdict = judge_cast(caster, foe, move)
                start = origin if caster is me else _seen(seat, shadow)
                yield replace(shot, origin=start, result=verdict.result, why=verdict.why)
        else:
            yield shot
