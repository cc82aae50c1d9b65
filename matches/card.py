"""What stays the same throughout a match: who sits where, and under which rules. A room may have one seat."""

from dataclasses import dataclass

from django.utils.translation import gettext

import engine
from engine import SIDES, Side
from matches.balance.patches import pinned
from matches.models import Match, Seat


@dataclass(frozen=True)
class Card:
    match: Match
    patch: engine.Patch
    seats: dict[Side, Seat]

    @classmethod
    def of(cls, match: Match) -> "Card":
        seats = {seat.side: seat for seat in match.seats.select_related("player")}
        return cls(match, pinned(match.patch_id), {side: seats[side] for side in SIDES if side in seats})

    def side_of(self, user_id: int | None) -> Side | None:
        return next(
            (side for side, seat in self.seats.items() if user_id and seat.player_id == user_id), None
        )


def seat_name(seat: Seat) -> str:
    if character := seat.character:
        return character.name
    return seat.player.display_name if seat.player else gettext("Deleted player")


def seat_title(seat: Seat) -> str:
    """The name for where nothing else tells how strong a bot was."""
    return f"{seat_name(seat)} ({seat.difficulty_name})" if seat.bot else seat_name(seat)
