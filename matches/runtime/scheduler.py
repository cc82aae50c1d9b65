"""Running a process's periodic duties."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from matches.runtime import bus, database
from matches.runtime.logs import warn_rarely

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.5

_wake: Callable[[], object] | None = None


@dataclass
class Duty:
    """It runs every `seconds` while it `is_wanted`, but never beside itself."""

    work: Callable[[], Awaitable[None]]
    seconds: float
    is_wanted: Callable[[Any], bool] = lambda _agenda: True
    _free_at: float = 0

    def begin_if_due(self, agenda: object) -> None:
        if self._free_at <= time.monotonic() and self.is_wanted(agenda):
            self._free_at = math.inf
            bus.spawn(self._run())

    async def _run(self) -> None:
        with _logged(self.work.__name__):
            await self.work()
        # Half a tick early, so as not to miss the tick that it is due on.
        self._free_at = time.monotonic() + self.seconds - TICK_SECONDS / 2


def start(duties: list[Duty], read_agenda: Callable[[], object]) -> None:
    """Call on the event loop. Each tick reads an agenda, from which a duty tells whether it is wanted."""
    if bus.start():
        bus.spawn(_tick(duties, read_agenda))


def hurry() -> None:
    """From any thread: tick now, for work that a person has just ordered and is waiting for."""
    if _wake:
        _wake()


async def _tick(duties: list[Duty], read_agenda: Callable[[], object]) -> None:
    global _wake  # noqa: PLW0603
    hurried = asyncio.Event()
    _wake = partial(asyncio.get_running_loop().call_soon_threadsafe, hurried.set)
    while True:
        hurried.clear()
        with _logged("Reading the agenda"):
            agenda = await database.read(read_agenda)
            for duty in duties:
                duty.begin_if_due(agenda)
        with suppress(TimeoutError):
            await asyncio.wait_for(hurried.wait(), TICK_SECONDS)


@contextmanager
def _logged(name: str) -> Iterator[None]:
    """An outage fails every duty on every tick, and the log may share the disk that is full."""
    try:
        yield
    except database.UNAVAILABLE as error:
        warn_rarely(logger, "The database is down, locked or full: %s", error)
    except Exception:
        logger.exception("%s failed, and will run again", name)
