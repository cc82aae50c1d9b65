"""Plain SQL, for the few statements that run on every move or several times a second.

Building one of them through the ORM costs several times as much as running it.
"""

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

_IDS_IN_A_QUERY = 500


class _Own(threading.local):
    """Django takes longer to find a thread's connection than SQLite takes to run these statements."""

    @cached_property
    def database(self) -> BaseDatabaseWrapper:
        return connections[DEFAULT_DB_ALIAS]


_own = _Own()


def is_postgresql() -> bool:
    return _own.database.vendor == "postgresql"


def execute(statement: str, *values: object) -> list[Any]:
    """Returns the rows, if there are any."""
    return _run(statement, values)[0]


def change(statement: str, *values: object) -> bool:
    """Returns whether any row was changed."""
    return _run(statement, values)[1] > 0


def _run(statement: str, values: tuple[object, ...]) -> tuple[list[Any], int]:
    database = _own.database
    database.close_if_health_check_failed()
    if database.connection is None:
        database.ensure_connection()
    # The driver's own cursor: Django's wrappers take longer than these statements do.
    with database.wrap_database_errors:
        cursor = database.connection.execute(_for_driver(statement, database.vendor), values)
        return cursor.fetchall() if cursor.description else [], cursor.rowcount


@lru_cache(maxsize=128)
def _for_driver(statement: str, vendor: str) -> str:
    return statement.replace("%s", "?") if vendor == "sqlite" else statement


@contextmanager
def transaction() -> Iterator[None]:
    """For statements of this module alone: Django does not know of it, and would commit in its middle."""
    execute("BEGIN" if is_postgresql() else "BEGIN IMMEDIATE")
    try:
        yield
        execute("COMMIT")
    except BaseException:
        _own.database.close()  # That rolls it back, whatever state the failure has left it in.
        raise


def stored_time(moment: datetime | None) -> object:
    """A moment as this database's columns hold it."""
    return _own.database.ops.adapt_datetimefield_value(moment)


def among(statement: str, ids: Collection[object], *values: object) -> Iterator[Any]:
    """The rows of a statement that ends in `IN`, asked for a batch of `ids` at a time."""
    remaining = iter(ids)
    while batch := list(islice(remaining, _IDS_IN_A_QUERY)):
        yield from execute(f"{statement} ({','.join(['%s'] * len(batch))})", *values, *batch)
