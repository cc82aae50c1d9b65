"""Tables as plain cells by table and key, the form in which they are merged."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, cast

from django.db import models

from matches.balance.tables import BY_NAME, TABLES, Sheets
from matches.balance.tables.row import Key, Row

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


@lru_cache(maxsize=4096)
def owners(address: Address) -> tuple[Address, ...]:
    """Return the rows that own this one, nearest first: a number's skill, and then its champion."""
    table, key = address
    return tuple(each for owner in _referred(table.of(key, {})) for each in (owner, *owners(owner)))


def _referred(row: Row) -> Iterator[Address]:
    for field in row._meta.concrete_fields:
        if isinstance(field, models.ForeignKey) and field.remote_field.on_delete is models.CASCADE:
            yield cast("type[Row]", field.related_model), (row.cell(field.name),)
