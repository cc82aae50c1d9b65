"""What every server process does by the clock. Any number of them may do it at once."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from channels.db import database_sync_to_async
from django.utils import timezone

from accounts import sql
from matches import logs, service
from matches.balance.simulation.runner import work_on_simulation
from matches.challenges.daily.preparing import preparer
from matches.coach.runner import work_through_reviews
from matches.live import clerk, hub
from matches.live.hub import Hint
from matches.live.sockets import MatchWatcher, open_sockets, still_valid
from matches.lobby.lobby_socket import refresh_lobby
from matches.lobby.queue_socket import is_anybody_queueing, run_queue
from matches.lobby.room_socket import note_present_hosts
from matches.models import Heartbeat
from matches.service.janitor import sweep

logger = logging.getLogger(__name__)

_TICK_SECONDS = 0.5
_HEARTBEAT = timedelta(seconds=2)
_PRESUMED_DEAD = timedelta(seconds=7)


class Agenda(NamedTuple):
    """What there is to do, asked in one statement so that an idle pulse costs next to nothing."""

    deadlines: bool
    reviews: bool
    simulation: bool
    tickets: bool

    @classmethod
    def now(cls) -> "Agenda":
        statement = """SELECT EXISTS(SELECT 1 FROM matches_match WHERE deadline <= %s),
            EXISTS(SELECT 1 FROM matches_review WHERE status = 'waiting'),
            EXISTS(SELECT 1 FROM balance_simulation WHERE status = 'running'),
            EXISTS(SELECT 1 FROM matches_ticket)"""
        return cls(*sql.execute(statement, sql.stamp(timezone.now()))[0])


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
            agenda = await clerk.run(Agenda.now)
        except Exception:
            logger.exception("The agenda could not be read, and will be again")
        else:
            for duty in _DUTIES:
                duty.begin_if_due(agenda)
        await asyncio.sleep(_TICK_SECONDS)


def beat() -> None:
    """Record that this process is alive, having first made up for any that was not, itself included."""
    now = timezone.now()
    beats = dict(Heartbeat.objects.values_list("process", "at"))
    dead = [process for process, at in beats.items() if at < now - _PRESUMED_DEAD]
    own = beats.get(hub.PROCESS)
    if dead or own is None:
        service.forgive_outage()
        Heartbeat.objects.filter(process__in=dead).delete()
    if dead or own is None or own < now - _HEARTBEAT / 2:
        Heartbeat(process=hub.PROCESS, at=timezone.now()).save()


def is_beating() -> bool:
    return Heartbeat.objects.filter(process=hub.PROCESS, at__gte=timezone.now() - _PRESUMED_DEAD).exists()


async def keep_heart_beating() -> None:
    await database_sync_to_async(beat)()


def _due_matches() -> dict[int, str]:
    beat()  # First, so that no clock runs out that an outage should have stopped.
    return service.overdue()


async def enforce_deadlines() -> None:
    for match_id, code in (await database_sync_to_async(_due_matches)()).items():
        try:
            with logs.about(code):
                await database_sync_to_async(service.expire)(match_id)
        except Exception:
            logger.exception("The deadline could not be enforced")


def _revisions(match_ids: set[int]) -> dict[int, int]:
    return dict(sql.among("SELECT id, revision FROM matches_match WHERE id IN", match_ids))


async def make_up_for_lost_hints() -> None:
    watchers = [each for each in open_sockets if isinstance(each, MatchWatcher) and each.revision]
    if not watchers:
        return
    latest = await clerk.run(partial(_revisions, {each.match_id for each in watchers}))
    for match_id in {each.match_id for each in watchers if each.revision < latest.get(each.match_id, 0)}:
        play = await clerk.run(partial(service.current_play, match_id))
        await hub.deliver(Hint(hub.match_topic(match_id), play))


async def close_signed_out_sockets() -> None:
    signed_in = {each: each.credentials for each in open_sockets if each.credentials}
    valid = await database_sync_to_async(still_valid)(list(signed_in.values()))
    for socket, credentials in signed_in.items():
        if credentials not in valid and socket in open_sockets:
            await socket.turn_out()


async def clean_up() -> None:
    while await database_sync_to_async(sweep)():
        logger.info("Removed a batch of closed rooms, unused guests and expired sessions")
        await asyncio.sleep(1)


_DUTIES = [
    Duty(keep_heart_beating, _HEARTBEAT.total_seconds()),
    Duty(enforce_deadlines, _TICK_SECONDS, lambda agenda: agenda.deadlines),
    Duty(work_through_reviews, _TICK_SECONDS, lambda agenda: agenda.reviews),
    Duty(preparer.prepare_puzzles, _TICK_SECONDS),
    Duty(run_queue, 1, lambda agenda: agenda.tickets or is_anybody_queueing()),
    Duty(refresh_lobby, 1),
    Duty(work_on_simulation, 1, lambda agenda: agenda.simulation),
    Duty(make_up_for_lost_hints, 2),
    Duty(close_signed_out_sockets, 5),
    Duty(note_present_hosts, 10),
    Duty(clean_up, 3600),
]
