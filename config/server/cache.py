"""The cache that holds rate limits. While Redis is down, each process counts by itself."""

import logging
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)


def _falling_back(name: str) -> Callable[..., Any]:
    def call(cache: "RedisOrLocalCache", *args: Any, **kwargs: Any) -> object:
        try:
            return getattr(RedisCache, name)(cache, *args, **kwargs)
        except RedisError as error:
            logger.info("Using this process's own cache: %s", error)
            return getattr(cache.local, name)(*args, **kwargs)

    return call


class RedisOrLocalCache(RedisCache):
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self.local = LocMemCache(server, {"OPTIONS": params["LOCAL_OPTIONS"]})

    add = _falling_back("add")
    get = _falling_back("get")
    set = _falling_back("set")
    delete = _falling_back("delete")
    _incr = _falling_back("incr")

    def incr(self, key: str, delta: int = 1, version: int | None = None) -> int:
        try:
            return int(self._incr(key, delta, version))
        except ValueError:  # Redis went or came back since the counter was added.
            self.set(key, delta, DEFAULT_TIMEOUT, version)
            return delta
