"""Which server processes are alive and able to store moves. Clocks are put back for the time one was not.

A heartbeat is never later than a click that its process has yet to store. So a deadline that is older than
every process's heartbeat was really missed, and only such a deadline is enforced.
"""

import asyncio
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial

from channels.db import database_sync_to_async

from matches import service
from matches.runtime import bus, database, db_clock
from matches.runtime.models import Heartbeat

INTERVAL = timedelta(seconds=2)
_PRESUMED_DEAD = timedelta(seconds=7)

_beating = asyncio.Lock()
_forgiven = database.interrupted_at
_beaten_at = math.inf
_unstored: list[float] = []


@contextmanager
def held_back() -> Iterator[None]:
    """Keep this process's heartbeat from passing the present moment, until the block is left."""
    _unstored.append(moment := db_clock.seconds())
    try:
        yield
    finally:
        _unstored.remove(moment)


async def beat() -> datetime | None:
    """Make up for any outage, and record that this process works. Returns the oldest heartbeat."""
    global _forgiven, _beaten_at  # noqa: PLW0603
    async with _beating:
        beats, interrupted_at = await database.read(_beats), database.interrupted_at
        dead = [process for process, at in beats.items() if at < db_clock.now() - _PRESUMED_DEAD]
        if dead or bus.PROCESS not in beats or interrupted_at != _forgiven:
            await database_sync_to_async(_forgive)(dead)
            _forgiven = interrupted_at
        oldest = await database.write(
            partial(_record, db_clock.moment(min([db_clock.seconds(), *_unstored])))
        )
        _beaten_at = time.monotonic()
        return oldest


def is_behind() -> bool:
    """Whether this process has missed a heartbeat, as when the database is down, locked or full."""
    return time.monotonic() - _beaten_at > 2 * INTERVAL.total_seconds()


def is_beating() -> bool:
    return Heartbeat.objects.filter(process=bus.PROCESS, at__gte=db_clock.now() - _PRESUMED_DEAD).exists()


def _beats() -> dict[str, datetime]:
    db_clock.synchronise()
    return dict(Heartbeat.objects.values_list("process", "at"))


def _forgive(dead: list[str]) -> None:
    try:
        service.forgive_outage(sockets=bool(dead))
        Heartbeat.objects.filter(process__in=dead).delete()
    except database.UNAVAILABLE:  # While this fails no heartbeat is tried, which /healthz relies on.
        database.write_failed_at = time.monotonic()
        raise


def _record(at: datetime) -> datetime | None:
    if database.interrupted_at != _forgiven:  # A click may have failed since the check above.
        return None
    Heartbeat(process=bus.PROCESS, at=at).save()
    return min(Heartbeat.objects.values_list("at", flat=True))
