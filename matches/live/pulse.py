"""What every server process does by the clock. Any number of them may do it at once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import timedelta

from channels.db import database_sync_to_async
from django.utils import timezone

from matches import service
from matches.balance.simulation.runner import work_on_simulation
from matches.challenges.daily.preparing import preparer
from matches.coach.runner import work_through_reviews
from matches.janitor import sweep
from matches.live import hub
from matches.live.batches import query_batches
from matches.live.hub import Hint
from matches.live.sockets import MatchWatcher, open_sockets, still_valid
from matches.lobby.lobby_socket import refresh_lobby
from matches.lobby.queue_socket import run_queue
from matches.lobby.room_socket import note_present_hosts
from matches.models import Heartbeat, Match

logger = logging.getLogger(__name__)

_DEADLINE_SECONDS = 0.5
_HEARTBEAT = timedelta(seconds=2)
_PRESUMED_DEAD = timedelta(seconds=7)


def start() -> None:
    """Call on the event loop. Daphne has no lifespan events, so `serve` and the first connection both do."""
    if hub.start():
        for seconds, duty in _DUTIES:
            hub.spawn(_repeat(seconds, duty))


async def _repeat(seconds: float, duty: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await duty()
        except Exception:
            logger.exception("%s failed, and will run again", duty.__name__)
        await asyncio.sleep(seconds)


def beat() -> None:
    """Record that this process is alive, having first made up for any that was not, itself included."""
    now = timezone.now()
    beats = dict(Heartbeat.objects.values_list("process", "at"))
    dead = [process for process, at in beats.items() if at < now - _PRESUMED_DEAD]
    own = beats.get(hub.PROCESS)
    if dead or own is None:
        service.forgive_outage()
        Heartbeat.objects.filter(process__in=dead).delete()
    if dead or own is None or own < now - _HEARTBEAT:
        Heartbeat.objects.update_or_create(process=hub.PROCESS, defaults={"at": timezone.now()})


def _due_matches() -> list[int]:
    beat()  # First, so that no clock runs out that an outage should have stopped.
    return service.overdue()


async def enforce_deadlines() -> None:
    for match_id in await database_sync_to_async(_due_matches)():
        try:
            await database_sync_to_async(service.expire)(match_id)
        except Exception:
            logger.exception("The deadline of match number %d could not be enforced", match_id)


def _revisions(match_ids: set[int]) -> dict[int, int]:
    revisions: dict[int, int] = {}
    for batch in query_batches(match_ids):
        revisions.update(Match.objects.filter(pk__in=batch).values_list("pk", "revision"))
    return revisions


async def make_up_for_lost_hints() -> None:
    watchers = [each for each in open_sockets if isinstance(each, MatchWatcher) and each.revision]
    if not watchers:
        return
    latest = await database_sync_to_async(_revisions)({each.match_id for each in watchers})
    for match_id in {each.match_id for each in watchers if each.revision < latest.get(each.match_id, 0)}:
        play = await database_sync_to_async(service.current_play)(match_id)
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


_DUTIES: list[tuple[float, Callable[[], Awaitable[None]]]] = [
    (_DEADLINE_SECONDS, enforce_deadlines),
    (_DEADLINE_SECONDS, work_through_reviews),
    (_DEADLINE_SECONDS, preparer.prepare_puzzles),
    (1, run_queue),
    (1, refresh_lobby),
    (1, work_on_simulation),
    (2, make_up_for_lost_hints),
    (5, close_signed_out_sockets),
    (10, note_present_hosts),
    (3600, clean_up),
]
