"""The one way in which a match ends."""

from django.db.models import F
from django.utils import timezone

from engine import BLUE, OPPONENT, RED, SIDES, Side
from matches.ladder.ratings import rate, rating_of
from matches.live.hub import Hint, announce, match_topic
from matches.models import Match, Seat
from matches.play import ABORTED, Ending, Play
from matches.service.table import Table, changing


def surrender(*, match_id: int, side: Side) -> Play:
    with changing(match_id) as table:
        finish(table, Ending(OPPONENT[side], "surrender"))
    return table.play


def finish(table: Table, ending: Ending) -> None:
    play = table.play
    if play.turn_seconds and not (play.blue.has_chosen and play.red.has_chosen):
        ending = ABORTED
    play.ending = ending
    _record(table.match_id, ending)

    match = Match.objects.only("rated", "format").get(pk=table.match_id)
    seats = {seat.side: seat for seat in match.seats.all()}
    player_ids = [player_id for side in SIDES if (player_id := seats[side].player_id)]
    if match.rated and len(player_ids) == len(SIDES):
        scores = [float(ending.winner == side) for side in SIDES]
        play.blue.rating, play.red.rating = rate(player_ids, scores, match.format)
        for side, player_id in zip(SIDES, player_ids, strict=True):
            play.hand(side).provisional = rating_of(player_id, match.format).provisional
    for side in SIDES:
        seat = seats[side]
        seat.cs = table.state.team(side).cs
        seat.rating_before, seat.rating_after = play.hand(side).rating or (None, None)
        seat.habits = play.hand(side).habits
        seat.save(update_fields=["cs", "rating_before", "rating_after", "habits"])
    if ending.winner:
        Match.objects.filter(pk=table.match_id).update(
            length=table.state.turn - F("first_turn"),
            blue_champion=seats[BLUE].champion,
            red_champion=seats[RED].champion,
        )


def close_room(match_id: int) -> None:
    """End a locked match that has not begun."""
    _record(match_id, ABORTED)
    Match.objects.filter(pk=match_id).update(revision=F("revision") + 1)
    announce(Hint(match_topic(match_id)))


def _record(match_id: int, ending: Ending) -> None:
    Match.objects.filter(pk=match_id).update(
        status=Match.Status.FINISHED,
        winner=ending.winner or "",
        reason=ending.reason,
        rated=F("rated") if ending.winner else False,
        deadline=None,
        finished_at=timezone.now(),
    )
    Seat.objects.filter(match=match_id).update(live=False)
