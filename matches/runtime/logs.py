"""Which match a log line is about. `config.server.logs` prints it as `match=<code>`."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import transaction

logger = logging.getLogger("matches")

_SECONDS_BETWEEN_REPEATS = 60
_warned_at: dict[str, float] = {}
_current: ContextVar[str] = ContextVar("match", default="")


@contextmanager
def about(code: str) -> Iterator[None]:
    """Covers what is logged inside, and an exception that leaves, wherever that is logged later."""
    token = _current.set(code)
    try:
        yield
    except Exception as error:
        vars(error).setdefault("match_code", code)
        raise
    finally:
        _current.reset(token)


def milestone(code: str, text: str) -> None:
    """Logged once the current transaction has made it true."""
    transaction.on_commit(lambda: logger.info("%s", text, extra={"match": code}))


def match_of(record: logging.LogRecord) -> str:
    """A single line can also name its match with `extra={"match": code}`."""
    error = record.exc_info[1] if record.exc_info else None
    return getattr(record, "match", "") or getattr(error, "match_code", "") or _current.get()


def warn_rarely(logger: logging.Logger, message: str, *arguments: object) -> None:
    """Log at most once a minute, for a fault that every visitor runs into."""
    now = time.monotonic()
    if message not in _warned_at or now - _warned_at[message] > _SECONDS_BETWEEN_REPEATS:
        _warned_at[message] = now
        logger.warning(message, *arguments)
