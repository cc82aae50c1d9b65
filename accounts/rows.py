"""Reading model rows by short SQL, for the few reads that every page and socket makes.

The ORM takes six times as long to build such a query as the database takes to run it. Writing is left to the
ORM, so that signals are sent. A condition is SQL in the source: values go in as parameters.
"""

from collections.abc import Callable, Collection
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)
_Converters = list[tuple[int, Callable[..., object], object]]


def select(model: type[M], condition: str, *values: object, without: str = "") -> list[M]:
    """The field `without` is deferred."""
    database, (statement, names, converters) = connections[DEFAULT_DB_ALIAS], _reading(model, without)
    with database.cursor() as cursor:
        cursor.execute(f"{statement} WHERE {condition}", values)  # type: ignore[arg-type]
        found = [list(row) for row in cursor.fetchall()]
    for row in found:
        for place, convert, column in converters:
            row[place] = convert(row[place], column, database)
    return [_instance(model, names, row) for row in found]


def among(model: type[M], column: str, keys: Collection[object], *, without: str = "") -> list[M]:
    """For as many keys as a page has rows."""
    places = ", ".join(["%s"] * len(keys))
    return select(model, f"{column} IN ({places})", *keys, without=without) if keys else []


def every(model: type[M]) -> list[M]:
    """In the model's own `ordering`, which must be of plain columns, rising."""
    meta = model._meta
    columns = (meta.pk.column if name == "pk" else str(name) for name in meta.ordering or ())
    order = ", ".join(map(connections[DEFAULT_DB_ALIAS].ops.quote_name, columns))
    return select(model, f"TRUE ORDER BY {order}")


def first(model: type[M], condition: str, *values: object, without: str = "") -> M | None:
    return next(iter(select(model, condition, *values, without=without)), None)


def for_update() -> str:
    """Ends a condition to lock its rows. SQLite needs no row locks: its transactions run one at a time."""
    return " FOR UPDATE" if connections[DEFAULT_DB_ALIAS].features.has_select_for_update else ""


def _instance(model: type[M], names: list[str], row: list[object]) -> M:
    """As unpickling makes one. `Model.from_db` takes three times as long."""
    made, state = model.__new__(model), ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    made.__dict__.update(zip(names, row, strict=True), _state=state)
    return made


@cache
def _reading(model: type[Model], without: str) -> tuple[str, list[str], _Converters]:
    database, meta = connections[DEFAULT_DB_ALIAS], model._meta
    fields: list[Any] = [field for field in meta.concrete_fields if field.name != without]
    listed = ", ".join(database.ops.quote_name(field.column) for field in fields)
    converters = [
        (place, convert, column)
        for place, column in enumerate(field.cached_col for field in fields)
        for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]
    return f"SELECT {listed} FROM {meta.db_table}", [field.attname for field in fields], converters  # noqa: S608
