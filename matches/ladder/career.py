"""What a profile says of a player's seats."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import Case, Count, QuerySet, When

from matches.core.models import Match, Seat
from matches.history.search import against_a_bot
from matches.ladder.graph import Graph, plot
from matches.screen.end import result_for


@dataclass(frozen=True)
class Record:
    wins: int
    losses: int
    draws: int

    @classmethod
    def of(cls, results: Counter[str]) -> "Record":
        return cls(results["win"], results["loss"], results["draw"])

    @property
    def total(self) -> int:
        return self.wins + self.losses + self.draws


@dataclass(frozen=True)
class Progress:
    ratings: list[int]
    since: datetime
    until: datetime

    @cached_property
    def graph(self) -> Graph:
        return plot(self.ratings)

    @property
    def peak(self) -> int:
        return max(self.ratings)


@dataclass(frozen=True)
class Career:
    """`champions` are those that the player has finished a match with, the most played first."""

    champions: dict[str, Record]
    people: Record
    bots: Record


def has_unlisted_matches(player_id: int) -> bool:
    return _counted(player_id, is_own=False).filter(match__private=True).exists()


def _counted(player_id: int | None, *, is_own: bool) -> QuerySet[Seat]:
    """Others see private matches against people counted too, or an opponent could erase a win."""
    seats = Seat.objects.filter(player=player_id) if player_id else Seat.objects.none()
    seats = seats.filter(match__length__isnull=False, match__practice=False)
    return seats if is_own else seats.exclude(match__private=True, match__turn_seconds=None)


def career_of(player_id: int | None, *, is_own: bool = False) -> Career:
    # SQLite skips the half of a condition that cannot matter only inside a CASE.
    is_against_a_bot = Case(When(against_a_bot(), then=True), default=False)
    seats = _counted(player_id, is_own=is_own).annotate(is_against_a_bot=is_against_a_bot)
    alike = seats.values_list("is_against_a_bot", "side", "champion", "match__winner").annotate(Count("pk"))
    results: defaultdict[bool, Counter[str]] = defaultdict(Counter)
    by_champion: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for against, side, champion, winner, count in alike:
        result = result_for(side, winner)
        results[against][result] += count
        by_champion[champion][result] += count
    most_played = sorted(by_champion.items(), key=lambda pair: (-pair[1].total(), pair[0]))
    champions = {champion: Record.of(counts) for champion, counts in most_played}
    return Career(champions, people=Record.of(results[False]), bots=Record.of(results[True]))


def progress_of(player_id: int | None, *, is_own: bool) -> dict[str, Progress]:
    """By format."""
    rated = _counted(player_id, is_own=is_own).filter(rating_before__isnull=False, rating_after__isnull=False)
    changes = rated.order_by("match").values_list("match__format", "rating_before", "rating_after", "match")
    ratings: dict[str, list[int]] = {}
    first: dict[str, int] = {}
    last: dict[str, int] = {}
    for game_format, before, after, match_id in changes:
        if game_format not in ratings:
            ratings[game_format], first[game_format] = [before], match_id
        ratings[game_format].append(after)
        last[game_format] = match_id
    # Only the dates that are shown: parsing every match's would cost as much again.
    dates = dict(
        Match.objects.filter(pk__in=[*first.values(), *last.values()]).values_list("pk", "created_at")
    )
    return {each: Progress(ratings[each], dates[first[each]], dates[last[each]]) for each in ratings}
