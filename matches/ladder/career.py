"""What a profile says of a player's seats."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db import connection

from matches.core.models import Match
from matches.ladder.graph import Graph, plot
from matches.runtime import sql
from matches.screen.end import result_for

# Others see private matches against people counted too, or an opponent could erase a win.
_SEATS = """matches_seat s JOIN matches_match m {hint} ON m.id = s.match_id
    WHERE s.player_id = %s AND m.length IS NOT NULL AND NOT m.practice
    AND (%s OR NOT m.private OR m.turn_seconds IS NOT NULL)"""
_ALIKE = """SELECT CASE WHEN m.has_bot_account AND m.turn_seconds IS NOT NULL THEN EXISTS (
        SELECT 1 FROM matches_seat other JOIN accounts_user u ON u.id = other.player_id
        WHERE other.match_id = m.id AND other.side <> s.side AND u.is_bot
    ) ELSE m.turn_seconds IS NULL END, s.side, s.champion, m.winner, m.private, COUNT(*)
    FROM {seats} GROUP BY 1, 2, 3, 4, 5"""
_RATED = """SELECT m.format, s.rating_before, s.rating_after, s.match_id
    FROM {seats} AND s.rating_before IS NOT NULL AND s.rating_after IS NOT NULL ORDER BY s.match_id"""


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
    has_private: bool


def career_of(player_id: int | None, *, is_own: bool = False) -> Career:
    results: defaultdict[bool, Counter[str]] = defaultdict(Counter)
    by_champion: defaultdict[str, Counter[str]] = defaultdict(Counter)
    has_private = False
    for against_a_bot, side, champion, winner, is_private, count in _counted(_ALIKE, player_id, is_own):
        result = result_for(side, winner)
        results[bool(against_a_bot)][result] += count
        by_champion[champion][result] += count
        has_private |= bool(is_private)
    most_played = sorted(by_champion.items(), key=lambda pair: (-pair[1].total(), pair[0]))
    champions = {champion: Record.of(counts) for champion, counts in most_played}
    return Career(champions, Record.of(results[False]), Record.of(results[True]), has_private)


def progress_of(player_id: int | None, *, is_own: bool) -> dict[str, Progress]:
    """By format."""
    ratings: dict[str, list[int]] = {}
    first: dict[str, int] = {}
    last: dict[str, int] = {}
    for game_format, before, after, match_id in _counted(_RATED, player_id, is_own):
        if game_format not in ratings:
            ratings[game_format], first[game_format] = [before], match_id
        ratings[game_format].append(after)
        last[game_format] = match_id
    # Only the dates that are shown: parsing every match's would cost as much again.
    dates = dict(
        Match.objects.filter(pk__in=[*first.values(), *last.values()]).values_list("pk", "created_at")
    )
    return {each: Progress(ratings[each], dates[first[each]], dates[last[each]]) for each in ratings}


def _counted(statement: str, player_id: int | None, is_own: bool) -> list[Any]:
    # SQLite would otherwise read a page of the table for each match, which takes three times as long.
    hint = "INDEXED BY results_for_careers" if connection.vendor == "sqlite" else ""
    return sql.execute(statement.format(seats=_SEATS.format(hint=hint)), player_id, is_own)
