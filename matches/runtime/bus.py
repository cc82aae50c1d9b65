"""How a committed change reaches the listeners of its topic, in this process and in others.

The process has one channel on the layer, which joins a topic's group while somebody here listens to it. So a
process hears only its own topics, and its own listeners hear it while Redis is down. Messages may be lost.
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

logger = logging.getLogger(__name__)

T = TypeVar("T")

PROCESS = secrets.token_hex(8)
_RETRY_SECONDS = 1
# A Redis that hangs must not pile up messages, which would be stale by the time they left.
_MOST_UNSENT = 500
_LISTENERS_AT_A_STRETCH = 4


class Listener(Protocol):
    async def hear(self, topic: str, news: Any) -> None:  # noqa: ANN401
        """`news` is what was published, as JSON if another process did so. None says only "look again"."""


_listeners: defaultdict[str, dict[Listener, None]] = defaultdict(dict)
_topics_to_update: "asyncio.Queue[str]" = asyncio.Queue()
_tasks: set["asyncio.Task[None]"] = set()
_unsent: set["asyncio.Task[None]"] = set()
_loop: asyncio.AbstractEventLoop | None = None


def subscribe(topic: str, listener: Listener) -> None:
    if settings.REDIS_URL and topic not in _listeners:
        _topics_to_update.put_nowait(topic)
    _listeners[topic][listener] = None


def unsubscribe(topic: str, listener: Listener) -> None:
    _listeners[topic].pop(listener, None)
    if not _listeners[topic]:
        del _listeners[topic]
        if settings.REDIS_URL:
            _topics_to_update.put_nowait(topic)


def announce(topic: str, news: object = None) -> None:
    """From any thread: publish once the current transaction has committed."""
    transaction.on_commit(partial(_publish_from_thread, topic, news))


def publish(topic: str, news: object = None) -> None:
    """From the event loop."""
    spawn(deliver(topic, news))
    publish_elsewhere(topic, news)


def publish_elsewhere(topic: str, news: object) -> None:
    """From the event loop, for a caller that tells this process's listeners itself."""
    if settings.REDIS_URL and len(_unsent) < _MOST_UNSENT:
        sending = spawn(_tell_other_processes(topic, news))
        _unsent.add(sending)
        sending.add_done_callback(_unsent.discard)


async def deliver(topic: str, news: object = None) -> None:
    await tell(list(_listeners.get(topic, ())), lambda listener: listener.hear(topic, news))


async def tell(listeners: list[T], say: Callable[[T], Awaitable[None]]) -> None:
    for count, listener in enumerate(listeners, 1):
        try:
            await say(listener)
        except Exception:
            logger.exception("A listener failed", extra={"match": getattr(listener, "match_code", "")})
        if count % _LISTENERS_AT_A_STRETCH == 0:
            await asyncio.sleep(0)  # A crowd of listeners must not hold up other topics.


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
    if settings.REDIS_URL:
        spawn(_listen_to_other_processes())
    return True


def _publish_from_thread(topic: str, news: object) -> None:
    if _loop:
        _loop.call_soon_threadsafe(publish, topic, news, context=Context())
    else:
        async_to_sync(_tell_other_processes)(topic, news)  # A management command.


async def _tell_other_processes(topic: str, news: object) -> None:
    message = {"type": "news", "from": PROCESS, "topic": topic, "news": news and msgspec.json.encode(news)}
    try:
        await get_channel_layer().group_send(topic, message)
    except Exception as error:  # noqa: BLE001 (whatever the layer raises, the change itself is safe)
        logger.warning("Other processes were not told of a change: %s", error)


async def _listen_to_other_processes() -> None:
    layer = get_channel_layer()
    channel = await _persistently(layer.new_channel)
    spawn(_follow_topics(channel))
    while True:
        message = await _persistently(partial(layer.receive, channel))
        if message["from"] != PROCESS:
            spawn(deliver(message["topic"], message["news"]))


async def _follow_topics(channel: str) -> None:
    layer = get_channel_layer()
    while topic := await _topics_to_update.get():
        if topic in _listeners:
            await _persistently(partial(layer.group_add, topic, channel))
            spawn(deliver(topic))  # Something may have been published before the group was joined.
        else:
            await _persistently(partial(layer.group_discard, topic, channel))


async def _persistently(call: Callable[[], Awaitable[Any]]) -> Any:  # noqa: ANN401
    while True:
        try:
            return await call()
        except Exception as error:  # noqa: BLE001 (whatever the layer raises, it is tried again)
            logger.warning("The channel layer is unreachable: %s", error)
            await asyncio.sleep(_RETRY_SECONDS)
