"""Plain SQL, for the few statements that run on every move or several times a second.

Building one of them through the ORM costs several times as much as running it.
"""

from collections.abc import Collection, Iterator
from contextlib import closing
from datetime import datetime
from itertools import islice
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections

_IDS_IN_A_QUERY = 500


def execute(statement: str, *values: object) -> list[Any]:
    """Returns the rows, if there are any."""
    return _run(statement, values)[0]


def change(statement: str, *values: object) -> bool:
    """Returns whether any row was changed."""
    return _run(statement, values)[1] > 0


def _run(statement: str, values: tuple[object, ...]) -> tuple[list[Any], int]:
    database = connections[DEFAULT_DB_ALIAS]
    database.close_if_health_check_failed()
    if database.connection is None:
        database.ensure_connection()
    # The driver's own cursor: Django's wrappers take longer than these statements do.
    with database.wrap_database_errors, closing(database.create_cursor()) as cursor:
        cursor.execute(statement, values)
        return cursor.fetchall() if cursor.description else [], cursor.rowcount


def stored_time(moment: datetime | None) -> object:
    """A moment as this database's columns hold it."""
    return connection.ops.adapt_datetimefield_value(moment)


def among(statement: str, ids: Collection[object], *values: object) -> Iterator[Any]:
    """The rows of a statement that ends in `IN`, asked for a batch of `ids` at a time."""
    remaining = iter(ids)
    while batch := list(islice(remaining, _IDS_IN_A_QUERY)):
        yield from execute(f"{statement} ({','.join(['%s'] * len(batch))})", *values, *batch)
