"""The clock, and the line that says who is being waited for."""

from functools import cache

from django.utils import translation
from django.utils.safestring import SafeString

from engine import BLUE, OPPONENT, RED, Side, State
from matches.core import clock as clocks
from matches.core.state import MatchState
from matches.runtime import db_clock
from matches.screen.board import Board
from matches.screen.end import result_for
from matches.screen.fragments import around_blanks, blank, countdown, fill_template, render, render_cached
from matches.screen.pieces import Part, Parts, Piece

_NO_CLOCK = SafeString('<p id="clock" hidden></p>')
_NOT_WAITING = SafeString('<p id="waiting" hidden></p>')
_OWN_FIRST: dict[Side | None, tuple[Side, Side]] = {BLUE: (BLUE, RED), RED: (RED, BLUE), None: (BLUE, RED)}
NO_TIMING: Parts = {"clock": _NO_CLOCK, "waiting": _NOT_WAITING}


def state_of(play: MatchState) -> object:
    """Return the inputs of `parts`, besides the time. They say whether a side has chosen, never what."""
    players = [(bool(player.choice), player.gone, player.forfeits_at) for player in (play.blue, play.red)]
    return play.opened_at, play.deadline, players


def parts(board: Board, play: MatchState, view: State) -> Parts:
    return {"clock": clock(board.language, play, view, board.side), "waiting": _waiting(board, play)}


def clock(language: str, play: MatchState, state: State, side: Side | None) -> Part:
    """Show the viewer's own time until they have chosen, and then the time of whoever has not."""
    if not clocks.is_running(play):
        return _NO_CLOCK
    for owner in _OWN_FIRST[side]:
        if not (player := play.player(owner)).choice:
            ends = clocks.turn_ends(play, state, owner)
            return Piece(_running, (language, owner == side, side is None, ends, player.reserve))
    return _NO_CLOCK


def _running(language: str, own: bool, watching: bool, ends: float, reserve: float) -> SafeString:
    """A page runs the clock by itself, so it is sent again only when these change."""
    start, middle, end = _clock_face(language, own, watching)
    return SafeString(
        f"{start}{round(1000 * (ends - db_clock.seconds()))}{middle}{round(1000 * reserve)}{end}"
    )


@cache
def _clock_face(language: str, own: bool, watching: bool) -> list[str]:
    times = {"left": blank("left"), "reserve": blank("reserve")}
    return around_blanks(
        render_cached(language, "parts/timing.html#clock", own=own, watching=watching, **times)
    )


def _waiting(board: Board, play: MatchState) -> SafeString:
    language, side = board.language, board.side
    # A player who is looking at the match is about to be marked as present.
    if play.ending or play.deadline is None or (side and play.player(side).gone):
        return _NOT_WAITING
    if not clocks.is_running(play):
        name = "paused" if play.opened_at else "loading"
        return fill_template(language, f"parts/timing.html#{name}", seconds=countdown(play.deadline))
    if forfeit := clocks.forfeit(play):
        absent, *also = forfeit.absent
        with translation.override(language):
            return render(
                "parts/timing.html#absent",
                who="both" if also else "other" if side is None else "me" if absent == side else "opponent",
                name=board.names[absent],
                has_left=play.player(absent).gone,
                can_return=side in forfeit.absent,
                result=result_for(side or absent, forfeit.ending.winner),
                seconds=countdown(forfeit.at - clocks.LATENCY_SECONDS),
            )
    if side is None:
        return _NOT_WAITING
    return _choosing(language, bool(play.player(side).choice), bool(play.player(OPPONENT[side]).choice))


@cache
def _choosing(language: str, mine: bool, theirs: bool) -> SafeString:
    return render_cached(language, "parts/timing.html#choosing", mine=mine, theirs=theirs)
