"""What the pages show of a player's daily puzzles."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _

from accounts.models import User
from matches.challenges.daily.days import DAY, closing_of, today
from matches.challenges.models import Attempt
from matches.runtime import db_clock

_MOST_SQUARES = 8


@dataclass(frozen=True)
class Day:
    """`tries` are the finished ones, up to the first that solved it. Later ones are only for fun."""

    day: date
    tries: tuple[bool, ...]

    @property
    def is_solved(self) -> bool:
        return any(self.tries)

    @property
    def mark(self) -> str:
        return "solved" if self.is_solved else "failed" if self.tries else "unplayed"

    @property
    def squares(self) -> str:
        misses = self.tries.count(False)
        return ("🟥" * misses if misses < _MOST_SQUARES else f"🟥x{misses} ") + "🟩" * self.is_solved


@dataclass(frozen=True)
class Record:
    """A player's days as of `day`."""

    day: date
    tries: dict[date, tuple[bool, ...]]

    def on(self, day: date) -> Day:
        return Day(day, self.tries.get(day, ()))

    @property
    def latest(self) -> Day:
        return self.on(self.day)

    @property
    def is_closed(self) -> bool:
        return db_clock.now() >= closing_of(self.day)

    @property
    def week(self) -> list[Day]:
        return [self.on(self.day - DAY * ago) for ago in reversed(range(7))]

    @property
    def streak(self) -> int:
        """A streak lasts until a whole day has passed unsolved."""
        return self._run_until(self.day) or self._run_until(self.day - DAY)

    @property
    def best_streak(self) -> int:
        return max(
            (self._run_until(day) for day in self.tries if not self.on(day + DAY).is_solved), default=0
        )

    @property
    def share_text(self) -> str:
        flame = f" 🔥{self.streak}" if self.latest.is_solved else ""
        return f"ib-lol talk {_('Daily puzzle')} {self.day.isoformat()} {self.latest.squares.strip()}{flame}"

    def _run_until(self, day: date) -> int:
        length = 0
        while self.on(day - DAY * length).is_solved:
            length += 1
        return length


def card_for(user: User | AnonymousUser) -> Record:
    """Return the user's record as of today, in one query, or none for an anonymous visitor."""
    return record_of(user.pk, today()) if user.pk else Record(today(), {})


def record_of(player_id: int | None, day: date) -> Record:
    finished = Attempt.objects.filter(player=player_id, puzzle__day__lte=day, cleared__isnull=False)
    tries: dict[date, tuple[bool, ...]] = defaultdict(tuple)
    rows = finished.order_by("match").values_list("puzzle__day", "cleared", "match__finished_at")
    for its_day, cleared, ended_at in rows:
        if ended_at and ended_at < closing_of(its_day) and not any(tries[its_day]):
            tries[its_day] += (bool(cleared),)
    return Record(day, dict(tries))
