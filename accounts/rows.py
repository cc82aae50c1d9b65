"""Reading and writing model rows by short SQL, for what every page, socket and new match asks.

The ORM takes several times as long to build such a query as the database takes to run it. Values still pass
through their fields, but no signal is sent. A condition is SQL in the source: values go in as parameters.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

M = TypeVar("M", bound=Model)


class _Reading(NamedTuple):
    statement: str
    names: list[str]
    converters: list[tuple[int, Callable[..., object], object]]


def select(model: type[M], condition: str, *values: object, without: str = "") -> list[M]:
    """The field `without` is deferred."""
    database, reading = connections[DEFAULT_DB_ALIAS], _reading(model, without)
    with database.cursor() as cursor:
        cursor.execute(f"{reading.statement} WHERE {condition}", values)  # type: ignore[arg-type]
        found = [list(row) for row in cursor.fetchall()]
    for row in found:
        for place, convert, column in reading.converters:
            row[place] = convert(row[place], column, database)
    return [model.from_db(DEFAULT_DB_ALIAS, reading.names, row) for row in found]


def every(model: type[M]) -> list[M]:
    """In the order of its `Meta`, which must be by its own columns, rising."""
    ordering = map(str, model._meta.ordering or ())
    return select(model, f"TRUE ORDER BY {', '.join('id' if name == 'pk' else name for name in ordering)}")


def first(model: type[M], condition: str, *values: object, without: str = "") -> M | None:
    return next(iter(select(model, condition, *values, without=without)), None)


def get(model: type[M], condition: str, *values: object, without: str = "") -> M:
    if row := first(model, condition, *values, without=without):
        return row
    raise model.DoesNotExist(f"No {model.__name__} has {condition}.")  # type: ignore[attr-defined]


def update(model: type[Model], key: int | str, /, **values: object) -> bool:
    """Returns whether the row is there."""
    database, meta = connections[DEFAULT_DB_ALIAS], model._meta
    quote = database.ops.quote_name
    fields: list[Any] = [meta.get_field(name) for name in values]
    columns = ", ".join(f"{quote(field.column)} = %s" for field in fields)
    stored = [
        field.get_db_prep_save(value, database) for field, value in zip(fields, values.values(), strict=True)
    ]
    statement = f"UPDATE {meta.db_table} SET {columns} WHERE {meta.pk.column} = %s"  # noqa: S608
    with database.cursor() as cursor:
        cursor.execute(statement, [*stored, key])
        return bool(cursor.rowcount)


def save(row: Model, *names: str) -> None:
    """Those fields of a stored row, or the whole of a new one."""
    if row.pk is None:
        row.save()
    else:
        update(type(row), row.pk, **{name: getattr(row, name) for name in names})


@cache
def _reading(model: type[Model], without: str) -> _Reading:
    database, meta = connections[DEFAULT_DB_ALIAS], model._meta
    fields: list[Any] = [field for field in meta.concrete_fields if field.name != without]
    columns = [field.cached_col for field in fields]
    listed = ", ".join(database.ops.quote_name(field.column) for field in fields)
    return _Reading(
        f"SELECT {listed} FROM {meta.db_table}",  # noqa: S608
        [field.attname for field in fields],
        [
            (place, convert, column)
            for place, column in enumerate(columns)
            for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
        ],
    )
