"""Recording that a match has ended, however it did."""

from django.db.models import F
from django.dispatch import Signal

from engine import BLUE, RED
from matches.core import state as states
from matches.core.models import Match, Seat
from matches.core.state import ABORTED, Ending, MatchState
from matches.core.topics import match_topic
from matches.runtime import db_clock, logs
from matches.runtime.bus import announce

# Sent with `match`, `seats` by side and `play`, in the transaction that ends a match which had begun.
# `play` is None if it no longer loads. A receiver may add to it what the end screen shows.
match_ended = Signal()


def record_ending(match_id: int, play: MatchState) -> None:
    assert play.ending
    match = finished(match_id, play.ending)
    seats = {seat.side: seat for seat in match.seats.all()}
    match_ended.send(Match, match=match, seats=seats, play=play)
    copies: dict[str, object] = {}
    if not play.stage_state:  # A stage counts in no list or statistic.
        for side in (BLUE, RED):
            seat, player = seats[side], play.player(side)
            seat.rating_before, seat.rating_after = player.rating or (None, None)
            seat.cs, seat.habits = getattr(play.state, side).cs, player.habits
            seat.save(update_fields=["cs", "rating_before", "rating_after", "habits"])
        if play.ending.winner:
            copies = {f"{side}_champion": seats[side].champion for side in seats}
            copies["length"] = play.state.turn - match.first_turn
    Match.objects.filter(pk=match_id).update(play=states.encode(play), **copies)


def close_room(match_id: int) -> None:
    """End a locked match that has no `MatchState` to end: a room, or one that no longer loads."""
    finished(match_id, ABORTED)
    Match.objects.filter(pk=match_id).update(revision=F("revision") + 1)
    announce(match_topic(match_id))


def finished(match_id: int, ending: Ending) -> Match:
    match = Match.objects.select_for_update().defer("play").get(pk=match_id)
    match.status, match.winner, match.reason = Match.Status.FINISHED, ending.winner or "", ending.reason
    match.rated &= bool(ending.winner)
    match.deadline, match.finished_at = None, db_clock.now()
    match.save(update_fields=["status", "winner", "reason", "rated", "deadline", "finished_at"])
    Seat.objects.filter(match=match_id).update(live=False)
    logs.milestone(match.code, f"ended: reason={ending.reason} winner={ending.winner or 'none'}")
    return match
