"""The rows that one form edits: a row with its stats and numbers, or the whole experience table."""

from dataclasses import dataclass

from matches.balance.keyed import Rows, as_sheets, rows_of, without_uses_of
from matches.balance.labels import owner_of
from matches.balance.tables import Sheets
from matches.balance.tables.lane import Level
from matches.balance.tables.row import Key, Row


@dataclass(frozen=True)
class Scope:
    table: type[Row]
    key: Key = ()

    def holds(self, table: type[Row] | None, key: Key) -> bool:
        if table is None or self.table not in {table, owner_of(table)}:
            return False
        return table is Level or tuple(key[:1]) == self.key

    def rows_in(self, sheets: Sheets) -> Rows:
        return rows_of(
            {
                table: [row for row in rows if self.holds(table, row.natural_key())]
                for table, rows in sheets.items()
                if self.table in {table, owner_of(table)}
            }
        )

    def replaced(self, sheets: Sheets, rows: Rows) -> Sheets:
        before = rows_of(sheets)
        kept = {at: cells for at, cells in before.items() if at in rows or not self.holds(*at)}
        return as_sheets(without_uses_of(before.keys() - kept.keys(), kept | rows))
