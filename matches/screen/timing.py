"""The clock, and the line that says who is being waited for."""

import time
from functools import cache

from django.utils.safestring import SafeString

from engine import BLUE, OPPONENT, RED, Side, State
from matches.screen.fragments import around_blanks, blank, countdown, render_cached, stamp
from matches.screen.pieces import Part, Parts, Piece
from matches.state import clock as clocks
from matches.state.play import Play

_NO_CLOCK = SafeString('<p id="clock" hidden></p>')
_NOT_WAITING = SafeString('<p id="waiting" hidden></p>')
_OWN_FIRST: dict[Side | None, tuple[Side, Side]] = {BLUE: (BLUE, RED), RED: (RED, BLUE), None: (BLUE, RED)}
NO_TIMING: Parts = {"clock": _NO_CLOCK, "waiting": _NOT_WAITING}


def state_of(play: Play) -> object:
    """All that these parts depend on, besides the time. It says whether a side has chosen, never what."""
    return play.opened_at, play.deadline, bool(play.blue.choice), bool(play.red.choice)


def parts(language: str, play: Play, view: State, side: Side | None) -> Parts:
    return {"clock": _clock(language, play, view, side), "waiting": _waiting(language, play, view, side)}


def clock(language: str, play: Play, state: State, side: Side | None) -> str:
    return str(_clock(language, play, state, side))


def _clock(language: str, play: Play, state: State, side: Side | None) -> Part:
    """His own time while he is choosing, and otherwise that of whoever still is."""
    if play.ending or not play.turn_seconds or play.opened_at is None:
        return _NO_CLOCK
    for owner in _OWN_FIRST[side]:
        if not (hand := play.hand(owner)).choice:
            ends = clocks.turn_ends(play, state, owner)
            return Piece(_running, (language, owner == side, side is None, ends, hand.reserve))
    return _NO_CLOCK


def _running(language: str, own: bool, watching: bool, ends: float, reserve: float) -> SafeString:
    """A page runs the clock by itself, so it is sent again only when these change."""
    start, middle, end = _clock_face(language, own, watching)
    return SafeString(f"{start}{round(1000 * (ends - time.time()))}{middle}{round(1000 * reserve)}{end}")


@cache
def _clock_face(language: str, own: bool, watching: bool) -> list[str]:
    times = {"left": blank("left"), "reserve": blank("reserve")}
    return around_blanks(
        render_cached(language, "parts/timing.html#clock", own=own, watching=watching, **times)
    )


def _waiting(language: str, play: Play, view: State, side: Side | None) -> SafeString:
    if play.ending or play.deadline is None:
        return _NOT_WAITING
    if play.opened_at is None:
        return stamp(language, "parts/timing.html#loading", seconds=countdown(play.deadline))
    for each in reversed(_OWN_FIRST[side]) if play.blue.misses or play.red.misses else ():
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
    return _choosing(language, bool(play.hand(side).choice), bool(play.hand(OPPONENT[side]).choice))


@cache
def _choosing(language: str, mine: bool, theirs: bool) -> SafeString:
    return render_cached(language, "parts/timing.html#choosing", mine=mine, theirs=theirs)
