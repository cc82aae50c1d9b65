"""Matches as rows of a list."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import get_language

from accounts import rows
from accounts.models import User
from engine import BalanceError
from matches import story
from matches.core.models import Match, Seat
from matches.core.patches import pinned
from matches.screen.end import result_for
from matches.screen.names import difficulty_name, seat_name
from matches.story.names import format_name


@dataclass(frozen=True)
class Entrant:
    seat: Seat
    name: str
    result: str
    # Looked up once, because a template would do so at each use.
    champion: str
    difficulty: str

    @property
    def rating_change(self) -> int | None:
        before, after = self.seat.rating_before, self.seat.rating_after
        return None if before is None or after is None else after - before


@dataclass(frozen=True)
class Row:
    """`first` is the player whose list it is, or else the winner."""

    match: Match
    first: Entrant
    second: Entrant
    reason: str
    format: str

    @property
    def entrants(self) -> tuple[Entrant, Entrant]:
        return self.first, self.second

    @property
    def turns(self) -> int:
        return self.match.turns_played - self.match.first_turn

    @property
    def when(self) -> str:
        began = timezone.localtime(self.match.created_at)
        day = f"{began.month}/{began.day}"
        return f"{day} {began:%H:%M}" if began.year == timezone.localdate().year else f"{began.year}/{day}"

    @property
    def against_bot(self) -> bool:
        return self.match.turn_seconds is None


def seats_of(user_id: int | None) -> QuerySet[Seat]:
    """Return the user's seats in matches that began, newest first. Stages are left out."""
    seats = Seat.objects.filter(player=user_id) if user_id else Seat.objects.none()
    return seats.filter(match__play__isnull=False, match__attempt=None).order_by("-match")


def rows_of(match_ids: Iterable[int], player_id: int | None) -> list[Row]:
    return rows_seen_by(match_ids, Q(player=player_id) if player_id else Q(side=F("match__winner")))


def rows_seen_by(match_ids: Iterable[int], first: Q) -> list[Row]:
    """Return the rows in the given order. `first` picks the seat that leads each row."""
    pairs: dict[int, list[Seat]] = {match_id: [] for match_id in match_ids}
    leaders = set(Seat.objects.filter(first, match__in=list(pairs)).values_list("pk", flat=True))
    seats = rows.among(Seat, "match_id", pairs)
    matches = {each.pk: each for each in rows.among(Match, "id", pairs, without="play")}
    players = {each.pk: each for each in rows.among(User, "id", {each.player_id for each in seats})}
    for seat in sorted(seats, key=lambda each: (each.pk not in leaders, each.side)):
        seat.match, seat.player = matches[seat.match_id], players.get(seat.player_id or 0)
        pairs[seat.match_id].append(seat)
    return [_row(one, other, get_language()) for one, other in pairs.values()]


def _row(first: Seat, second: Seat, language: str) -> Row:
    match = first.match
    return Row(
        match,
        _entrant(first),
        _entrant(second),
        story.reason_name(language, match.reason) if match.winner else "",
        _format_name(match, language),
    )


def _format_name(match: Match, language: str) -> str:
    """One damaged patch must not take a whole list down."""
    try:
        return format_name(language, pinned(match.patch_id), match.format)
    except BalanceError:
        return match.format


def _entrant(seat: Seat) -> Entrant:
    finished = seat.match.status == Match.Status.FINISHED
    return Entrant(
        seat,
        seat_name(seat),
        result_for(seat.side, seat.match.winner) if finished else "playing",
        story.champion_name(get_language(), seat.champion),
        difficulty_name(seat),
    )
