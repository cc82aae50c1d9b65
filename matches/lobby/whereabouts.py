"""Which room or match each of many players is in, for periodic jobs that serve many sockets."""

from collections.abc import Collection
from typing import NamedTuple

from matches.core.models import Match
from matches.runtime import sql

# A room that nobody has joined does not commit its host: it closes when the host is paired.
COMMITTED = (Match.Status.READY, Match.Status.PLAYING)


class Place(NamedTuple):
    path: str
    status: str

    @classmethod
    def of(cls, match: Match) -> "Place":
        return cls(match.get_absolute_url(), match.status)


def places_of(player_ids: Collection[int]) -> dict[int | None, Place]:
    seats = """SELECT player_id, code, status FROM matches_seat JOIN matches_match m ON m.id = match_id
        WHERE live AND player_id IN"""
    return {
        player_id: Place.of(Match(code=code, status=status))
        for player_id, code, status in sql.among(seats, player_ids)
    }
