"""How the event loop reaches the database: one thread that writes, and one that reads.

Channels' own thread is shared with slower work. The reader is apart so that no lock ever holds it up.
"""

import asyncio
import math
import threading
import time
from collections.abc import Callable
from contextvars import Context
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from django.db import InterfaceError, InternalError, OperationalError, connection, transaction

from matches.runtime import sql

T = TypeVar("T")
Job = Callable[[], Any]
# A result, and the exception that took its place.
Outcome = tuple[Any, Exception | None]

# The database is down, locked for too long, full or read-only: no job is to blame.
# PostgreSQL reports that it is read-only, as after a failover, with an InternalError.
UNAVAILABLE = (OperationalError, InterfaceError, InternalError)
_STALL_SECONDS = 3

# When a job last found the database unavailable or a commit stalled, and when a write last failed.
interrupted_at = write_failed_at = -math.inf


class PlainSql(partial[T]):
    """A job that runs only statements of `sql`. Among its like, it is spared Django's transaction."""


class OneStatement(PlainSql[T]):
    """A job that is atomic by itself. When it is alone, it is spared the cost of a transaction."""


class _Thread:
    """Takes all the jobs that are waiting, runs them as `run_all` says, and wakes the event loop once."""

    def __init__(self, name: str, run_all: Callable[[list[Job]], list[Outcome]]) -> None:
        self._waiting: SimpleQueue[tuple[Job, asyncio.Future[Any]]] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, args=[run_all], name=name, daemon=True)

    async def run(self, job: Callable[[], T]) -> T:
        if self._thread.ident is None:
            self._thread.start()
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.put((job, answer))
        return await answer

    def _work(self, run_all: Callable[[list[Job]], list[Outcome]]) -> None:
        while True:
            batch = [self._waiting.get()]
            while not self._waiting.empty():
                batch.append(self._waiting.get())
            answers, outcomes = [answer for _, answer in batch], run_all([job for job, _ in batch])
            answers[0].get_loop().call_soon_threadsafe(_report, answers, outcomes, context=Context())


def _report(answers: list["asyncio.Future[Any]"], outcomes: list[Outcome]) -> None:
    for answer, (result, failure) in zip(answers, outcomes, strict=True):
        if not answer.cancelled():
            answer.set_exception(failure) if failure else answer.set_result(result)


def _attempt(job: Job) -> Outcome:
    global interrupted_at  # noqa: PLW0603
    try:
        return job(), None
    except Exception as error:  # noqa: BLE001 (raised again for whoever asked)
        if isinstance(error, UNAVAILABLE):
            interrupted_at = time.monotonic()
            connection.close()  # So that the next job reconnects.
        return None, error


def _commit(jobs: list[Job]) -> list[Outcome]:
    """One transaction, so that a crowd waits for the disk once. A job that fails takes no other with it."""
    global interrupted_at, write_failed_at  # noqa: PLW0603
    started = time.monotonic()
    results, failure = _attempt(partial(_together, jobs))
    if time.monotonic() - started > _STALL_SECONDS:
        interrupted_at = time.monotonic()
    if failure is None:
        return [(result, None) for result in results]
    if isinstance(failure, UNAVAILABLE):
        write_failed_at = time.monotonic()
    elif len(jobs) > 1:
        return [outcome for job in jobs for outcome in _commit([job])]
    return [(None, failure)] * len(jobs)


def _together(jobs: list[Job]) -> list[Any]:
    if len(jobs) == 1 and isinstance(jobs[0], OneStatement):
        return [jobs[0]()]
    with sql.transaction() if all(isinstance(job, PlainSql) for job in jobs) else transaction.atomic():
        return [job() for job in jobs]


# `write` returns once its job is committed. The job may be run twice, if another in its transaction fails.
write = _Thread("writer", _commit).run
read = _Thread("reader", lambda jobs: [_attempt(job) for job in jobs]).run
