"""The thread that carries out moves.

Channels' own thread is shared with everything slower, and a visit to it costs more than a move does.
"""

import asyncio
import threading
from collections.abc import Callable
from contextvars import Context, copy_context
from functools import cache, partial
from queue import SimpleQueue
from typing import Any, TypeVar

from django.db import close_old_connections

from matches.live import hub

T = TypeVar("T")

_Errand = tuple[Callable[[], Any], "asyncio.Future[Any]"]


async def run(job: Callable[[], T]) -> T:
    answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    _errands().put((partial(copy_context().run, job), answer))  # The context names the match in logs.
    return await answer


@cache
def _errands() -> "SimpleQueue[_Errand]":
    errands: SimpleQueue[_Errand] = SimpleQueue()
    threading.Thread(target=_work, args=[errands], name="clerk", daemon=True).start()
    return errands


def _work(errands: "SimpleQueue[_Errand]") -> None:
    hints = hub.hold_hints()
    while True:
        job, answer = errands.get()
        result, failure = None, None
        try:
            result = job()
        except Exception as error:  # noqa: BLE001 (raised again for whoever asked)
            failure = error
            close_old_connections()  # So that the next job reconnects, if the database had gone.
        # One call for the answer and the hints, because waking the event loop is what costs.
        answer.get_loop().call_soon_threadsafe(_report, answer, result, failure, hints[:], context=Context())
        hints.clear()


def _report(
    answer: "asyncio.Future[Any]", result: object, failure: Exception | None, hints: list[hub.Hint]
) -> None:
    if not answer.cancelled():
        answer.set_exception(failure) if failure else answer.set_result(result)
    for hint in hints:
        hub.publish(hint)
