"""The rows that one form edits: a row with its stats and numbers, or the whole experience table."""

from dataclasses import dataclass
from typing import Any

from matches.balance.labels import owner_of
from matches.balance.tables import BY_NAME, TABLES, Level, Sheets
from matches.balance.tables.row import Key, Row

# The cells of rows, by their table and key.
Rows = dict[tuple[type[Row], Key], dict[str, Any]]


@dataclass(frozen=True)
class Scope:
    table: type[Row]
    key: Key = ()

    def holds(self, table: type[Row] | None, key: Key) -> bool:
        if table is None or self.table not in {table, owner_of(table)}:
            return False
        return table is Level or tuple(key[:1]) == self.key

    def rows_in(self, sheets: Sheets) -> Rows:
        return {
            (table, row.natural_key()): row.cells()
            for table, rows in sheets.items()
            for row in rows
            if self.holds(table, row.natural_key())
        }

    def replaced(self, sheets: Sheets, rows: Rows) -> Sheets:
        kept = {
            (table, row.natural_key()): row.cells()
            for table in TABLES
            for row in sheets[table]
            if (table, row.natural_key()) in rows or not self.holds(table, row.natural_key())
        }
        return as_sheets(kept | rows)


def as_sheets(rows: Rows) -> Sheets:
    sheets: Sheets = {table: [] for table in TABLES}
    for (table, key), cells in rows.items():
        sheets[table].append(table.of(key, cells))
    return sheets


def merged(seen: Rows, mine: Rows, theirs: Rows) -> Rows:
    """Their rows, with whatever I changed since I saw them."""
    if not theirs:
        return mine
    rows = {}
    for address in theirs | mine:
        old, own, other = (side.get(address) for side in (seen, mine, theirs))
        if own == old:
            own = other
        elif old and own and other:
            own = {name: _merged_cell(old[name], value, other[name]) for name, value in own.items()}
        if own is not None:
            rows[address] = own
    return rows


def _merged_cell(old: object, own: object, other: object) -> object:
    """Each rank has a box of its own, so changing one must not take back their change to another."""
    lists = [side for side in (old, own, other) if isinstance(side, list)]
    if len(lists) == 3 and len({len(side) for side in lists}) == 1:
        return [theirs if mine == seen else mine for seen, mine, theirs in zip(*lists, strict=True)]
    return other if own == old else own


def packed(rows: Rows) -> list[Any]:
    return [[table.table_name(), key, cells] for (table, key), cells in rows.items()]


def unpacked(rows: list[Any]) -> Rows:
    return {(BY_NAME[table], tuple(key)): cells for table, key, cells in rows}
