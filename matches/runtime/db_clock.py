"""The database's clock, which is the one that all of a site's machines agree on."""

import time
from datetime import UTC, datetime

from django.db import connection as default_connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver

# A slower answer says too little about the moment at which it was true.
_USABLE_ROUND_TRIP_SECONDS = 0.25
_seconds_ahead: float | None = None


def seconds() -> float:
    """Unix time. It asks the database nothing, so the event loop may call it."""
    return time.time() + (_seconds_ahead or 0)


def now() -> datetime:
    return moment(seconds())


def moment(unix_time: float) -> datetime:
    return datetime.fromtimestamp(unix_time, UTC)


@receiver(connection_created)
def synchronise(connection: BaseDatabaseWrapper = default_connection, **_signal: object) -> None:
    """Measure how far the database's clock is from this machine's. SQLite has no clock of its own."""
    global _seconds_ahead  # noqa: PLW0603
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            asked = time.time()
            cursor.execute("SELECT clock_timestamp()")
            answered = time.time()
            if _seconds_ahead is None or answered - asked < _USABLE_ROUND_TRIP_SECONDS:
                _seconds_ahead = cursor.fetchone()[0].timestamp() - (asked + answered) / 2
