"""Nudges: how a committed change reaches the sockets that care, in this process and in others.

The process has one channel on the layer and hands nudges to its own sockets itself. So a socket costs the
layer nothing, and works on while Redis is down. A lost nudge is made up for by `pulse`.
"""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import Context
from functools import partial
from typing import Any, Protocol, TypeVar

import msgspec
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction
from msgspec import Struct

from engine import Side
from matches.state.play import Play

logger = logging.getLogger(__name__)

T = TypeVar("T")

PROCESS = secrets.token_hex(8)
_GROUP = "nudges"
_RETRY_SECONDS = 1
# A Redis that hangs must not pile up nudges, which would be stale by the time they left.
_MOST_UNSENT = 500
_LISTENERS_AT_A_STRETCH = 4


class Nudge(Struct, frozen=True, omit_defaults=True):
    """With nothing but a topic it means "look at the database". `play` holds secrets.

    An emote that `is_muted` is kept from the opponent.
    `resolve_seconds` is how long the change took to work out, for the debug overlay.
    """

    topic: str
    play: Play | None = None
    emote: tuple[Side, str] | None = None
    is_muted: bool = False
    resolve_seconds: float = 0


class Listener(Protocol):
    async def hear(self, nudge: Nudge) -> None: ...


_decode = msgspec.json.Decoder(Nudge).decode
# Ordered, so that a match's players, who come first, hear before its spectators.
_listeners: defaultdict[str, dict[Listener, None]] = defaultdict(dict)
_tasks: set["asyncio.Task[None]"] = set()
_unsent: set["asyncio.Task[None]"] = set()
_loop: asyncio.AbstractEventLoop | None = None


def match_topic(match_id: int) -> str:
    return f"match:{match_id}"


def player_topic(player_id: int) -> str:
    return f"player:{player_id}"


def session_topic(key: str) -> str:
    return f"session:{key}"


def subscribe(topic: str, listener: Listener) -> None:
    _listeners[topic][listener] = None


def unsubscribe(topic: str, listener: Listener) -> None:
    _listeners[topic].pop(listener, None)
    if not _listeners[topic]:
        del _listeners[topic]


def announce(nudge: Nudge) -> None:
    """From any thread: publish once the current transaction has committed."""
    transaction.on_commit(partial(_publish_from_thread, nudge))


def publish(nudge: Nudge) -> None:
    """From the event loop."""
    spawn(deliver(nudge))
    if settings.REDIS_URL and len(_unsent) < _MOST_UNSENT:
        sending = spawn(_tell_other_processes(nudge))
        _unsent.add(sending)
        sending.add_done_callback(_unsent.discard)


async def deliver(nudge: Nudge) -> None:
    await tell(list(_listeners.get(nudge.topic, ())), lambda listener: listener.hear(nudge))


async def tell(listeners: list[T], say: Callable[[T], Awaitable[None]]) -> None:
    for count, listener in enumerate(listeners, 1):
        try:
            await say(listener)
        except Exception:
            logger.exception(
                "A socket could not take a nudge", extra={"match": getattr(listener, "match_code", "")}
            )
        if count % _LISTENERS_AT_A_STRETCH == 0:
            await asyncio.sleep(0)  # A crowd of spectators must not hold up other matches.


def spawn(work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
    """Run in the background, free of the context of whichever request or socket asked."""
    task = asyncio.get_running_loop().create_task(work, context=Context())
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


def start() -> bool:
    """Returns whether this call was the one that started it."""
    global _loop  # noqa: PLW0603
    if _loop is asyncio.get_running_loop():
        return False
    _loop = asyncio.get_running_loop()
    spawn(_listen_to_other_processes())
    return True


def _publish_from_thread(nudge: Nudge) -> None:
    if _loop:
        _loop.call_soon_threadsafe(publish, nudge, context=Context())
    else:
        async_to_sync(_tell_other_processes)(nudge)  # A management command.


async def _tell_other_processes(nudge: Nudge) -> None:
    message = {"type": "nudge", "from": PROCESS, "nudge": msgspec.json.encode(nudge)}
    try:
        await get_channel_layer().group_send(_GROUP, message)
    except Exception as error:  # noqa: BLE001 (whatever the layer raises, the change itself is safe)
        logger.warning("A nudge was not sent: %s", error)  # Its topic may hold a session's key.


async def _listen_to_other_processes() -> None:
    layer, channel = get_channel_layer(), None
    while True:
        try:
            channel = channel or await layer.new_channel()
            await layer.group_add(_GROUP, channel)
            while True:
                message = await layer.receive(channel)
                if message["from"] != PROCESS:
                    spawn(deliver(_decode(message["nudge"])))
        except Exception as error:  # noqa: BLE001
            logger.warning("The channel layer is unreachable: %s", error)
            await asyncio.sleep(_RETRY_SECONDS)
