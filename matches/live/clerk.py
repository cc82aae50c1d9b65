"""The thread that stores moves.

Channels' own thread is shared with everything slower, and a visit to it costs more than a move does.
"""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context, copy_context
from functools import cache, partial
from operator import attrgetter
from queue import SimpleQueue
from typing import Any, TypeVar

from django.db import DatabaseError, InterfaceError, close_old_connections
from msgspec import Struct

from matches.live import hub
from matches.service import Change, store_drafts

T = TypeVar("T")

_Errand = tuple[Callable[[], Any], "asyncio.Future[Any]"]


class _Filing(Struct):
    draft: Change
    is_stored: bool = False


_unstored: deque[_Filing] = deque()


async def run(job: Callable[[], T]) -> T:
    answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    _errands().put((partial(copy_context().run, job), answer))  # The context names the match in logs.
    return await answer


async def store(draft: Change) -> bool:
    """Whether it was stored. Drafts that pile up during one commit share the next."""
    _unstored.append(filing := _Filing(draft))
    with suppress(DatabaseError, InterfaceError):  # The locked way tries again, on a new connection.
        await run(_store_all)
    return filing.is_stored


def _store_all() -> None:
    # In one order everywhere, so that two processes cannot deadlock.
    filings = sorted([_unstored.popleft() for _ in range(len(_unstored))], key=attrgetter("draft.match_id"))
    if filings:
        for filing, is_stored in zip(filings, store_drafts([each.draft for each in filings]), strict=True):
            filing.is_stored = is_stored


@cache
def _errands() -> "SimpleQueue[_Errand]":
    errands: SimpleQueue[_Errand] = SimpleQueue()
    threading.Thread(target=_work, args=[errands], name="clerk", daemon=True).start()
    return errands


def _work(errands: "SimpleQueue[_Errand]") -> None:
    nudges = hub.hold_nudges()
    while True:
        job, answer = errands.get()
        result, failure = None, None
        try:
            result = job()
        except Exception as error:  # noqa: BLE001 (raised again for whoever asked)
            failure = error
            close_old_connections()  # So that the next job reconnects, if the database had gone.
        # One call for the answer and the nudges, because waking the event loop is what costs.
        answer.get_loop().call_soon_threadsafe(_report, answer, result, failure, nudges[:], context=Context())
        nudges.clear()


def _report(
    answer: "asyncio.Future[Any]", result: object, failure: Exception | None, nudges: list[hub.Nudge]
) -> None:
    if not answer.cancelled():
        answer.set_exception(failure) if failure else answer.set_result(result)
    for nudge in nudges:
        hub.publish(nudge)
