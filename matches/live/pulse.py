"""What every server process does by the clock. Any number of them may do it at once."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import NamedTuple

from django.conf import settings

from accounts import sql
from matches.balance.simulation.runner import simulations
from matches.challenges.daily.preparing import keep_puzzles_ordered, puzzles
from matches.challenges.searches import searches
from matches.coach.runner import reviews
from matches.live import database, db_clock, duties, heartbeat, hub
from matches.lobby.lobby_socket import refresh_lobby
from matches.lobby.queue_socket import is_anybody_queueing, run_queue
from matches.lobby.room_socket import note_present_hosts

logger = logging.getLogger(__name__)

_TICK_SECONDS = 0.5


class Agenda(NamedTuple):
    """What there is to do, asked in one statement so that an idle pulse costs next to nothing."""

    deadlines: bool
    reviews: bool
    simulation: bool
    searches: bool
    puzzles: bool
    tickets: bool

    @classmethod
    def now(cls) -> "Agenda":
        statement = """SELECT EXISTS(SELECT 1 FROM matches_match WHERE deadline <= %s),
            EXISTS(SELECT 1 FROM matches_review WHERE status = 'waiting'),
            EXISTS(SELECT 1 FROM balance_simulation WHERE status = 'running'),
            EXISTS(SELECT 1 FROM challenges_search WHERE findings IS NULL),
            EXISTS(SELECT 1 FROM challenges_puzzleorder),
            EXISTS(SELECT 1 FROM matches_ticket)"""
        return cls(*sql.execute(statement, sql.stored_time(db_clock.now()))[0])


@dataclass
class Duty:
    """It runs every `seconds` while it `is_wanted`, but never beside itself."""

    work: Callable[[], Awaitable[None]]
    seconds: float
    is_wanted: Callable[[Agenda], bool] = lambda _agenda: True
    _free_at: float = 0

    def begin_if_due(self, agenda: Agenda) -> None:
        if self._free_at <= time.monotonic() and self.is_wanted(agenda):
            self._free_at = math.inf
            hub.spawn(self._run())

    async def _run(self) -> None:
        try:
            await self.work()
        except Exception:
            logger.exception("%s failed, and will run again", self.work.__name__)
        # Half a tick early, so as not to miss the tick that it is due on.
        self._free_at = time.monotonic() + self.seconds - _TICK_SECONDS / 2


def start() -> None:
    """Call on the event loop. Daphne has no lifespan events, so `serve` and the first connection both do."""
    if hub.start():
        hub.spawn(_tick())


async def _tick() -> None:
    while True:
        try:
            agenda = await database.read(Agenda.now)
        except Exception:
            logger.exception("The agenda could not be read, and will be again")
        else:
            for duty in _DUTIES:
                duty.begin_if_due(agenda)
        await asyncio.sleep(_TICK_SECONDS)


_DUTIES = [
    Duty(duties.keep_heart_beating, heartbeat.INTERVAL.total_seconds()),
    Duty(duties.enforce_deadlines, _TICK_SECONDS, lambda agenda: agenda.deadlines),
    Duty(reviews.work_through, _TICK_SECONDS, lambda agenda: agenda.reviews),
    Duty(simulations.work_through, _TICK_SECONDS, lambda agenda: agenda.simulation),
    Duty(searches.work_through, _TICK_SECONDS, lambda agenda: agenda.searches),
    Duty(puzzles.work_through, _TICK_SECONDS, lambda agenda: agenda.puzzles),
    Duty(keep_puzzles_ordered, 60, lambda _agenda: not settings.PUZZLES_ON_DEMAND),
    Duty(run_queue, 1, lambda agenda: agenda.tickets or is_anybody_queueing()),
    Duty(refresh_lobby, 1),
    Duty(duties.make_up_for_lost_nudges, 2),
    Duty(duties.close_signed_out_sockets, 5),
    Duty(note_present_hosts, 10),
    Duty(duties.clean_up, 3600),
]
