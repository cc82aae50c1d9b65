"""Recording that a match has ended, however it did."""

from django.dispatch import Signal

from engine import SIDES
from matches.core import state as states
from matches.core.models import Match, read_match
from matches.core.state import ABORTED, Ending, MatchState
from matches.core.topics import match_topic
from matches.runtime import db_clock, logs
from matches.runtime.bus import announce

# Sent with `match`, `seats` by side and `play`, in the transaction that ends a match which had begun.
# `play` is None if it no longer loads. A receiver may add to it what the end screen shows.
match_ended = Signal()
_RESULT = ("status", "winner", "reason", "rated", "deadline", "finished_at")


def record_ending(match_id: int, play: MatchState) -> None:
    assert play.ending
    match = _finished(match_id, play.ending)
    seats = {seat.side: seat for seat in match.read_seats()}
    match_ended.send(Match, match=match, seats=seats, play=play)
    for side in SIDES:
        seat, player = seats[side], play.player(side)
        if not play.stage_state:  # A stage counts in no list or statistic.
            seat.rating_before, seat.rating_after = player.rating or (None, None)
            seat.live, seat.cs = False, getattr(play.state, side).cs
            seat.save(update_fields=["live", "cs", "rating_before", "rating_after"])
    if play.ending.winner and not play.stage_state:
        match.length = play.state.turn - match.first_turn
        match.blue_champion, match.red_champion = (seats[side].champion for side in SIDES)
    match.play = states.encode(play)
    match.save(update_fields=[*_RESULT, "play", "length", "blue_champion", "red_champion"])


def close_room(match_id: int) -> None:
    """End a match that has no `MatchState` to end: a room, or one that no longer loads."""
    match = _finished(match_id, ABORTED)
    match.revision += 1
    match.save(update_fields=[*_RESULT, "revision"])
    match.seats.update(live=False)
    announce(match_topic(match_id))


def _finished(match_id: int, ending: Ending) -> Match:
    """Return the match, locked, with its result set but not saved."""
    match = read_match(match_id, lock=True)
    match.status, match.winner, match.reason = Match.Status.FINISHED, ending.winner or "", ending.reason
    match.rated &= bool(ending.winner)
    match.deadline, match.finished_at = None, db_clock.now()
    logs.milestone(match.code, f"ended: reason={ending.reason} winner={ending.winner or 'none'}")
    return match
