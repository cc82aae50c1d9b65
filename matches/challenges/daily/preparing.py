"""Having today's and tomorrow's puzzles ready, made in a worker that gives way to live turns."""

import math
import time
from datetime import date

from channels.db import database_sync_to_async
from django.conf import settings

from matches.balance.patches import current_patch, pin
from matches.challenges.daily import days
from matches.challenges.models import Puzzle
from matches.live.pools import Pool

_CHECK_SECONDS = 60


class Preparer:
    """It looks at start-up and every minute, and at once when a visitor finds no puzzle."""

    def __init__(self) -> None:
        self._pool = Pool(size=1, courtesy=10)
        self._next_look = math.inf if settings.PUZZLES_ON_DEMAND else 0
        # The live patch that each day was last made for, so that one that allows no puzzle is tried once.
        self._tried: dict[date, str] = {}

    def hurry(self) -> None:
        self._next_look = 0

    async def prepare_puzzles(self) -> None:
        if time.monotonic() < self._next_look:
            return
        self._next_look = time.monotonic() + _CHECK_SECONDS
        live, wanted = await database_sync_to_async(self._wanted)()
        try:
            for day in wanted:
                job = await database_sync_to_async(days.job_for)(day)
                await database_sync_to_async(days.store)(day, *await self._pool.run(job))
                self._tried = {day: live}
        finally:
            self._pool.rest()

    def _wanted(self) -> tuple[str, list[date]]:
        today, live = days.today(), pin(current_patch()).digest
        stored = dict(Puzzle.objects.filter(day__gte=today).values_list("day", "patch"))
        return live, [
            day
            for day in (today, today + days.DAY)
            if day not in stored or not (days.is_settled(day) or live in {stored[day], self._tried.get(day)})
        ]


preparer = Preparer()
