"""A player's matches as rows of a list."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils.translation import get_language

from matches import story
from matches.balance.patches import pinned
from matches.card import seat_name
from matches.models import Match, Seat
from matches.screen.end import result_for

PAGE_SIZE = 20


@dataclass(frozen=True)
class Row:
    match: Match
    seat: Seat
    opponent: Seat
    opponent_name: str
    result: str
    reason: str
    format: str

    @property
    def rating_change(self) -> int | None:
        before, after = self.seat.rating_before, self.seat.rating_after
        return None if before is None or after is None else after - before


def seats_of(user_id: int | None) -> QuerySet[Seat]:
    """Newest first, with all that a row shows."""
    seats = Seat.objects.filter(player=user_id) if user_id else Seat.objects.none()
    both_seats = Prefetch("match__seats", Seat.objects.select_related("player"))
    return (
        seats.filter(match__play__isnull=False)
        .select_related("match")
        .defer("match__play")
        .prefetch_related(both_seats)
        .order_by("-match")
    )


def seats_shown_to(viewer_id: int | None, *, player_id: int) -> QuerySet[Seat]:
    """A private match is shown only to those who played it."""
    shown = Q(match__private=False)
    if viewer_id:
        shown |= Q(Exists(Seat.objects.filter(match=OuterRef("match"), player=viewer_id)))
    return seats_of(player_id).filter(shown)


def page_of(seats: QuerySet[Seat], number: str | None) -> dict[str, object]:
    """The context of rows.html and pages.html."""
    page = Paginator(seats, PAGE_SIZE).get_page(number)
    return {"page": page, "rows": rows(page)}


def rows(seats: Iterable[Seat]) -> list[Row]:
    return [_row(seat, get_language()) for seat in seats]


def _row(seat: Seat, language: str) -> Row:
    match = seat.match
    opponent = next(each for each in match.seats.all() if each.side != seat.side)
    finished = match.status == Match.Status.FINISHED
    return Row(
        match,
        seat,
        opponent,
        seat_name(opponent),
        result_for(seat.side, match.winner) if finished else "playing",
        story.reason_name(language, match.reason) if finished else "",
        story.format_words(language, pinned(match.patch_id), match.format).name,
    )
