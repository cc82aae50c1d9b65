"""/healthz. It is answered ahead of Django, so a probe needs no allowed host, https or session."""

import asyncio
import json
import time
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError

from config.server.origins import Application
from matches.play import heartbeat
from matches.runtime import database

_TIMEOUT_SECONDS = 2
# Anybody may ask, so probes share a recent answer, and never queue up in front of turns.
_FRESH_SECONDS = 1
# A heartbeat is written every 2 s, so a full disk keeps failing within this.
_FAILURE_COUNTS_SECONDS = 5
_HEADERS = [(b"content-type", b"application/json"), (b"cache-control", b"no-store")]


class Health:
    def __init__(self, application: Application) -> None:
        self._application = application
        self._report: dict[str, str] = {}
        self._reported_at = 0.0
        self._checking = asyncio.Lock()

    async def __call__(self, scope: dict[str, Any], receive: object, send: Any) -> None:  # noqa: ANN401
        if scope["type"] != "http" or scope["path"] not in {"/healthz", "/healthz/"}:
            await self._application(scope, receive, send)
            return
        report = await self._recent_report()
        status = 200 if report["database"] == report["pulse"] == "ok" else 503
        await send({"type": "http.response.start", "status": status, "headers": _HEADERS})
        await send({"type": "http.response.body", "body": f"{json.dumps(report)}\n".encode()})

    async def _recent_report(self) -> dict[str, str]:
        async with self._checking:
            if not self._report or time.monotonic() - self._reported_at > _FRESH_SECONDS:
                own, redis = await asyncio.gather(_database_and_heartbeat(), _redis())
                self._report, self._reported_at = own | {"redis": redis}, time.monotonic()
        return self._report


async def _database_and_heartbeat() -> dict[str, str]:
    """Ask on the thread that writes moves, so that the check also fails if that thread is stuck."""
    try:
        is_beating = await asyncio.wait_for(database.write(heartbeat.is_beating), _TIMEOUT_SECONDS)
    except TimeoutError:
        return {"database": "not answering", "pulse": "unknown"}
    except DatabaseError:
        return {"database": "down", "pulse": "unknown"}
    if time.monotonic() - database.write_failed_at < _FAILURE_COUNTS_SECONDS:
        return {"database": "not writable", "pulse": "ok" if is_beating else "stopped"}
    return {"database": "ok", "pulse": "ok" if is_beating else "stopped"}


async def _redis() -> str:
    if not settings.REDIS_URL:
        return "unused"
    from redis.asyncio import Redis, RedisError  # noqa: PLC0415 (a site without Redis never loads it)

    try:
        async with asyncio.timeout(_TIMEOUT_SECONDS), Redis.from_url(settings.REDIS_URL) as client:
            await client.ping()
    except (RedisError, OSError):
        return "down"
    return "ok"
