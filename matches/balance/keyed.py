"""Tables as plain cells by table and key, the form in which they are merged."""

from collections.abc import Container, Iterator
from functools import lru_cache
from typing import Any, cast

from django.db import models

from matches.balance.tables import BY_NAME, TABLES, Sheets
from matches.balance.tables.by_format import Build, Modifier
from matches.balance.tables.lane import Format
from matches.balance.tables.row import Key, Row
from matches.balance.tables.shop import Item

Address = tuple[type[Row], Key]
Rows = dict[Address, dict[str, Any]]
Packed = list[tuple[str, Key, dict[str, Any]]]  # `Rows` that can be written as JSON.


def rows_of(sheets: Sheets) -> Rows:
    return {(table, row.natural_key()): row.cells() for table, rows in sheets.items() for row in rows}


def as_sheets(rows: Rows) -> Sheets:
    sheets: Sheets = {table: [] for table in TABLES}
    for (table, key), cells in rows.items():
        sheets[table].append(table.of(key, cells))
    return sheets


def packed(rows: Rows) -> Packed:
    return [(table.table_name(), key, cells) for (table, key), cells in rows.items()]


def unpacked(rows: Packed) -> Rows:
    """Tables and columns that an upgrade has dropped are left out."""
    return {
        (table, tuple(key)): {field: cells[field] for field in table.value_fields() if field in cells}
        for name, key, cells in rows
        if (table := BY_NAME.get(name))
    }


def without_uses_of(removed: Container[Address], rows: Rows) -> Rows:
    """A removed format takes its modifiers along, and a removed item leaves the builds that list it."""
    kept: Rows = {}
    for (table, key), cells in rows.items():
        if table is Build:
            items = [item for item in cells["items"] if (Item, (item,)) not in removed]
            kept[table, key] = cells | {"items": items}
        elif table is not Modifier or (Format, key[1:]) not in removed:
            kept[table, key] = cells
    return kept


@lru_cache(maxsize=4096)
def owners(address: Address) -> tuple[Address, ...]:
    """Return the rows that own this one, nearest first: a number's skill, and then its champion."""
    table, key = address
    return tuple(each for owner in _referred(table.of(key, {})) for each in (owner, *owners(owner)))


def _referred(row: Row) -> Iterator[Address]:
    for field in row._meta.concrete_fields:
        if isinstance(field, models.ForeignKey) and field.remote_field.on_delete is models.CASCADE:
            yield cast("type[Row]", field.related_model), (row.cell(field.name),)
