"""One sheet's rows, read as the rows of its table."""

import math
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from matches.balance.spreadsheets.cells import from_csv, value_of
from matches.balance.spreadsheets.grid import MAX_FAULTS, Fault, Grid, SpreadsheetError
from matches.balance.spreadsheets.headers import Header
from matches.balance.spreadsheets.numbers import Notation
from matches.balance.tables.fields import Measured
from matches.balance.tables.row import Key, Row

# Excel saves a third in a CSV file as 0.333333333, which is no edit.
ROUNDING = 1e-8


class Sheet:
    def __init__(self, grid: Grid, header: Header, stored: list[Row]) -> None:
        self.grid, self.header, self.table = grid, header, header.table
        self.stored = {row.natural_key(): row.cells() for row in stored}
        self.body = {
            line: cells
            for line, cells in grid.rows.items()
            if line > header.row and cells.keys() - header.notes
        }
        self.headed = {column: name for name, ranks in header.columns.items() for column in ranks.values()}
        numeric = [at for at, name in self.headed.items() if isinstance(self.table.column(name), Measured)]
        numbers = (cells.get(column) for cells in self.body.values() for column in numeric)
        self.notation = Notation.of(numbers, grid.delimiter)
        self.lines: dict[Key, int] = {}
        self.faults: list[Fault] = []

    def rows(self) -> list[Row]:
        """Adds to `faults`. A cell that cannot be read keeps the draft's value, so that checks can go on."""
        rows = []
        for line in self.body:
            if len(self.faults) > MAX_FAULTS:
                raise SpreadsheetError(*self.faults)
            if row := self._row(line):
                rows.append(row)
        if not self.body and not self.table.key_fields:
            self._fault(self.header.row + 1, 1, _("This table needs one row of values."))
        return rows

    def address(self, key: Key | None, name: str | None = None, rank: int = 0) -> str:
        if key not in self.lines:
            return self.grid.name
        ranks = self.header.columns.get(name or "") or {0: min(self.headed)}
        return self.grid.address(self.lines[key], ranks.get(rank) or min(ranks.values()))

    def _row(self, line: int) -> Row | None:
        if stray := self.body[line].keys() - self.headed.keys() - self.header.notes:
            self._fault(line, min(stray), _("This value is in a column that has no header."))
        key = tuple(self._value(line, name, None) for name in self.table.key_fields)
        if None in key:
            return None
        if key in self.lines:
            message = _("This row is already at %(cell)s.") if key else _("This table has one row, %(cell)s.")
            self._fault(line, min(self.headed), message % {"cell": self.address(key)})
            return None
        self.lines[key] = line
        old = self.stored.get(key)
        return self.table.of(key, {name: self._value(line, name, old) for name in self.table.value_fields()})

    def _value(self, line: int, name: str, old_row: dict[str, Any] | None) -> Any:  # noqa: ANN401
        field, ranks = self.table.column(name), self.header.columns.get(name, {})
        empty = field.get_default() if field.has_default() or field.blank else None
        old = old_row[name] if old_row else empty
        if not ranks:
            if old is None and not field.blank:
                self._fault(
                    line, min(self.headed), _("A new row needs the column “%(name)s”.") % {"name": name}
                )
            return old
        faults = len(self.faults)
        value = self._cell(line, ranks[0], name) if 0 in ranks else self._by_rank(line, name, old or [])
        if len(self.faults) > faults:
            return old
        if value is None:
            if not field.blank and (old is None or old not in (empty, "")):
                self._fault(line, min(ranks.values()), _("This cell needs a value."))
            value = empty if field.blank else old
        if _same(value, old):
            return old
        if old_row and max(ranks.values()) > self.grid.widths.get(line, math.inf):
            self._fault(line, self.grid.widths[line] + 1, _("The row ends before this cell."))
        return value

    def _by_rank(self, line: int, name: str, old: list[float]) -> list[float] | None:
        ranks = self.header.columns[name]
        given = {rank: self._cell(line, column, name, one_rank=True) for rank, column in ranks.items()}
        filled = {rank for rank, column in ranks.items() if column in self.body[line]}
        filled |= set(range(1, len(old) + 1)) - ranks.keys()
        if gaps := set(range(1, max(filled, default=0))) - filled:
            message = _("Rank %(rank)s is empty, but a later rank is not.") % {"rank": min(gaps)}
            self._fault(line, ranks.get(min(gaps)) or min(ranks.values()), message)
        values = dict(enumerate(old, 1)) | given
        return [values[rank] for rank in sorted(filled)] or None

    def _cell(self, line: int, column: int, name: str, *, one_rank: bool = False) -> Any:  # noqa: ANN401
        if (cell := self.body[line].get(column)) is None:
            return None
        cell = from_csv(cell) if self.grid.delimiter else cell
        try:
            return value_of(self.table.column(name), cell, self.notation, one_rank=one_rank)
        except ValidationError as error:
            self._fault(line, column, " ".join(error.messages))
            return None

    def _fault(self, line: int, column: int, message: str) -> None:
        if (fault := Fault(self.grid.address(line, column), message)) not in self.faults[-1:]:
            self.faults.append(fault)


def _same(new: object, old: object) -> bool:
    if isinstance(new, list) and isinstance(old, list):
        return len(new) == len(old) and all(map(_same, new, old))
    if isinstance(new, float) and isinstance(old, int | float):
        return math.isclose(new, old, rel_tol=ROUNDING)
    return new == old
