"""What a profile says of a player's seats. Pass only those that the viewer may see."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Q, QuerySet

from matches.ladder.graph import Graph, plot
from matches.models import Seat
from matches.screen.end import result_for


@dataclass(frozen=True)
class Record:
    wins: int
    losses: int
    draws: int

    @property
    def total(self) -> int:
        return self.wins + self.losses + self.draws


@dataclass(frozen=True)
class Progress:
    ratings: list[int]
    since: datetime
    until: datetime

    @property
    def graph(self) -> Graph:
        return plot(self.ratings)

    @property
    def peak(self) -> int:
        return max(self.ratings)


def records(seats: QuerySet[Seat]) -> tuple[Record, Record]:
    """Against people, and against bots."""
    groups = (
        seats.order_by()
        .annotate(against_bot=Q(match__turn_seconds__isnull=True))
        .values_list("against_bot", "side", "match__winner")
        .annotate(Count("pk"))
    )
    tally: Counter[tuple[bool, str]] = Counter()
    for against_bot, side, winner, matches in groups:
        tally[against_bot, result_for(side, winner)] += matches
    people, bots = (
        Record(tally[bot, "win"], tally[bot, "loss"], tally[bot, "draw"]) for bot in (False, True)
    )
    return people, bots


def progress_by_format(seats: QuerySet[Seat]) -> dict[str, Progress]:
    rated = seats.filter(rating_after__isnull=False).order_by("match")
    ratings: defaultdict[str, list[int]] = defaultdict(list)
    dates: defaultdict[str, list[datetime]] = defaultdict(list)
    for game_format, before, after, date in rated.values_list(
        "match__format", "rating_before", "rating_after", "match__created_at"
    ):
        assert before is not None
        assert after is not None
        ratings[game_format] += [after] if ratings[game_format] else [before, after]
        dates[game_format].append(date)
    return {each: Progress(ratings[each], dates[each][0], dates[each][-1]) for each in ratings}
