"""The one runner of background work.

A piece of work is a row with a `claimed_at` column. One process at a time claims it, and renews the claim
while it works. If that process dies, the claim lapses and any other takes the row up.
"""

import asyncio
import logging
from collections.abc import Callable, Generator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from channels.db import database_sync_to_async
from django.db.models import Q, QuerySet
from django.db.models.functions import Now

from matches.runtime.pools import Pool

logger = logging.getLogger(__name__)

Job = Callable[[], Any]
# The work on one row, which may use the database. Each job that it yields runs in a worker process, and the
# `yield` returns the job's result or raises its error. It ends by taking its row out of the waiting ones.
Steps = Generator[Job, Any, None]

_RENEWAL_SECONDS = 3
_CLAIM_LASTS = timedelta(seconds=12)


@dataclass
class _Claim:
    key: object
    at: datetime


class Queue:
    """One kind of work. Each kind has a worker of its own, so that no kind waits for another.

    `waiting` are the unfinished rows, the most urgent first. A row that leaves them is cancelled.
    """

    def __init__(
        self, waiting: QuerySet[Any], steps: Callable[[Any], Steps], niceness: int, keeps_worker: bool = False
    ) -> None:
        self._waiting, self._steps, self._keeps_worker = waiting, steps, keeps_worker
        self._pool = Pool(size=1, niceness=niceness)

    async def work_through(self) -> None:
        free = self._waiting.filter(Q(claimed_at=None) | Q(claimed_at__lt=Now() - _CLAIM_LASTS))
        try:
            while claim := await database_sync_to_async(_claim_first)(free):
                try:
                    await self._work_on(claim)
                except Exception:
                    logger.exception("%s %s failed, and will be tried again", free.model.__name__, claim.key)
        finally:
            if not self._keeps_worker:
                self._pool.rest()

    async def _work_on(self, claim: _Claim) -> None:
        steps = self._steps(await self._waiting.aget(pk=claim.key))
        job = await database_sync_to_async(next)(steps, None)
        while job:
            running = asyncio.ensure_future(self._pool.run(job))
            try:
                while not running.done():
                    await asyncio.wait([running], timeout=_RENEWAL_SECONDS)
                    if not await database_sync_to_async(self._renew)(claim):
                        return
            finally:
                running.cancel()
            job = await database_sync_to_async(_resume)(steps, running)

    def _renew(self, claim: _Claim) -> bool:
        """Return False if the work was cancelled, or another process has taken it over."""
        if renewed := _claim_first(self._waiting.filter(pk=claim.key, claimed_at=claim.at)):
            claim.at = renewed.at
        return renewed is not None


def _claim_first(rows: QuerySet[Any]) -> _Claim | None:
    """Claims are timed by the database, because the clocks of two machines may differ."""
    if found := rows.values_list("pk", Now()).first():
        claim = _Claim(*found)
        if rows.filter(pk=claim.key).update(claimed_at=claim.at):
            return claim
    return None


def _resume(steps: Steps, finished: "asyncio.Future[Any]") -> Job | None:
    try:
        return steps.throw(error) if (error := finished.exception()) else steps.send(finished.result())
    except StopIteration:
        return None
