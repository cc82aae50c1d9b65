"""Hiding a player's matches. Nothing shows one again: the opponent may be counting on it too."""

from matches.core.models import Match
from matches.service.seats import seating


@seating()  # Without the lock, a room that is being saved would write the old flag back.
def hide_matches(*, player_id: int) -> None:
    Match.objects.filter(seats__player=player_id, private=False).update(private=True)
