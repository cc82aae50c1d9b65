"""The cache that holds rate limits. While Redis is down or hangs, each process counts by itself."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_PROBES = 0.5
# By address, and held while that Redis is down. Django gives each thread a cache object of its own.
_outages: dict[str, threading.Lock] = {}
# allauth's locks are keys. One that Redis kept, or set late, would refuse sign-ins after the outage.
# Only the first deletions of an outage can concern such a key.
_missed_deletions: dict[str, list[tuple[str, int | None]]] = {}
_MOST_MISSED_DELETIONS = 1000


def _falling_back(name: str) -> Callable[..., Any]:
    def call(cache: "RedisOrLocalCache", *args: Any, **kwargs: Any) -> object:
        if not cache.outage.locked():
            try:
                return getattr(RedisCache, name)(cache, *args, **kwargs)
            except RedisError as error:
                if cache.outage.acquire(blocking=False):
                    logger.warning("Redis failed, so this process counts rate limits alone: %s", error)
                    threading.Thread(target=cache.wait_for_redis, daemon=True).start()
        return getattr(cache.local, name)(*args, **kwargs)

    return call


class RedisOrLocalCache(RedisCache):
    def __init__(self, servers: list[str], params: dict[str, Any]) -> None:
        super().__init__(servers, params)
        (server,) = servers
        self.local = LocMemCache(server, {"OPTIONS": params["LOCAL_OPTIONS"]})
        self.outage = _outages.setdefault(server, threading.Lock())
        self._missed_deletions = _missed_deletions.setdefault(server, [])

    add = _falling_back("add")
    get = _falling_back("get")
    get_many = _falling_back("get_many")
    has_key = _falling_back("has_key")
    set = _falling_back("set")
    set_many = _falling_back("set_many")
    touch = _falling_back("touch")
    delete_many = _falling_back("delete_many")
    _delete = _falling_back("delete")
    _incr = _falling_back("incr")

    def delete(self, key: str, version: int | None = None) -> bool:
        existed = bool(self._delete(key, version))
        if self.outage.locked() and len(self._missed_deletions) < _MOST_MISSED_DELETIONS:
            self._missed_deletions.append((key, version))
        return existed

    def incr(self, key: str, delta: int = 1, version: int | None = None) -> int:
        try:
            return int(self._incr(key, delta, version))
        except ValueError:  # Redis went or came back since the counter was added.
            self.set(key, delta, DEFAULT_TIMEOUT, version)
            return delta

    def wait_for_redis(self) -> None:
        """Probe Redis from a thread, so that no request waits. It writes, as a full Redis passes a ping."""
        while True:
            time.sleep(_SECONDS_BETWEEN_PROBES)
            with suppress(RedisError):
                super().set("probe", 1, timeout=1)
                while self._missed_deletions:
                    super().delete(*self._missed_deletions[0])
                    del self._missed_deletions[0]
                break
        logger.warning("Redis answers again.")
        self.outage.release()
