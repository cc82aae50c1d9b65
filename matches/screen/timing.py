"""The clock, and the line that says who is being waited for."""

import time

from django.utils.safestring import SafeString

from engine import BLUE, OPPONENT, SIDES, Side, State
from matches import clock as clocks
from matches.play import Play
from matches.screen.fragments import countdown, render_cached, stamp
from matches.screen.pieces import Parts

_NO_CLOCK = SafeString('<p id="clock" hidden></p>')
_NOT_WAITING = SafeString('<p id="waiting" hidden></p>')
NO_TIMING: Parts = {"clock": _NO_CLOCK, "waiting": _NOT_WAITING}


def state_of(play: Play) -> object:
    """All that these parts depend on, besides the time. It says whether a side has chosen, never what."""
    return play.opened_at, play.deadline, bool(play.blue.choice), bool(play.red.choice)


def parts(language: str, play: Play, view: State, side: Side | None) -> Parts:
    return {"clock": clock(language, play, view, side), "waiting": _waiting(language, play, view, side)}


def clock(language: str, play: Play, state: State, side: Side | None) -> SafeString:
    """His own time while he is choosing, and otherwise that of whoever still is."""
    thinking = [each for each in SIDES if not play.hand(each).choice]
    if play.ending or not play.turn_seconds or play.opened_at is None or not thinking:
        return _NO_CLOCK
    owner = side if side in thinking else thinking[0]
    left = round(1000 * (clocks.turn_ends(play, state, owner) - time.time()))
    reserve = round(1000 * play.hand(owner).reserve)
    return stamp(
        language,
        "parts/timing.html#clock",
        own=owner == side,
        watching=side is None,
        left=left,
        reserve=reserve,
    )


def _waiting(language: str, play: Play, view: State, side: Side | None) -> SafeString:
    if play.ending or play.deadline is None:
        return _NOT_WAITING
    if play.opened_at is None:
        return stamp(language, "parts/timing.html#loading", seconds=countdown(play.deadline))
    for each in (OPPONENT[side or BLUE], side or BLUE):
        hand = play.hand(each)
        if hand.misses and not hand.choice:
            return stamp(
                language,
                "parts/timing.html#absent",
                (("whose", "" if side is None else "own" if each == side else "opponent"),),
                misses=hand.misses,
                limit=clocks.MISSES_TO_FORFEIT,
                seconds=countdown(clocks.forfeits_at(play, view, each)),
            )
    if side is None:
        return _NOT_WAITING
    return render_cached(
        language,
        "parts/timing.html#choosing",
        mine=bool(play.hand(side).choice),
        theirs=bool(play.hand(OPPONENT[side]).choice),
    )
