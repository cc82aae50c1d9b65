"""Which match a log line is about. `config.server.logs` prints it as `match=<code>`."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import transaction

logger = logging.getLogger("matches")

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
