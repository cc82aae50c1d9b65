"""One sheet's rows, read as the rows of its table."""

import math
import re
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from msgspec import Struct

from matches.balance.labels import unit_of
from matches.balance.spreadsheets.cells import NAMES, CellContext, from_csv, value_of
from matches.balance.spreadsheets.grid import (
    MAX_FAULTS,
    Cell,
    Fault,
    Grid,
    SpreadsheetError,
    cell_address,
    quoted,
)
from matches.balance.spreadsheets.headers import Header
from matches.balance.spreadsheets.numbers import Notation, is_number
from matches.balance.tables.fields import Measured, Wholes, largest
from matches.balance.tables.row import Key, Row

# Excel saves a third in a CSV file as 0.333333333, which is no edit.
ROUNDING = 1e-8
TOTAL = re.compile(r"(grand |sub ?)?totals?|sum|average|avg|mean|합계?|총합계?|[총소]?계|평균", re.IGNORECASE)
# What is left of letters that an encoding lacked.
LOST_LETTERS = re.compile(r"\?\?|^[? ]+$|\ufffd")
# CP949 reads a Western ’ or é and the letter after it as one Korean or Chinese character.
FUSED_LETTERS = re.compile(r"[A-Za-z][가-힣一-鿿]|[가-힣一-鿿][A-Za-z]")
# Read as Western text, a Korean syllable or a ’ becomes a run of accented letters and signs.
_WESTERN = "\x80-\xff" + bytes(range(0x80, 0xA0)).decode("cp1252", "ignore")
MISREAD_LETTERS = re.compile(f"[°-ÿ][{_WESTERN}]{{2}}|Ã[{_WESTERN}]")

Cells = dict[Key, dict[str, Any]]


class Addresses(Struct, frozen=True):
    """Where a table's rows and columns are in a sheet."""

    sheet: str
    columns: dict[str, dict[int, int]]
    lines: list[tuple[Key, int]]

    def has(self, key: Key) -> bool:
        return key in dict(self.lines)

    def of(self, key: Key | None, name: str | None = None, rank: int = 0) -> str:
        if key is None or not self.has(key):
            return self.sheet
        ranks = self.columns.get(name or "") or {0: min(min(each.values()) for each in self.columns.values())}
        return cell_address(self.sheet, dict(self.lines)[key], ranks.get(rank) or min(ranks.values()))


class Sheet:
    """`stored` has the values of whatever the sheet leaves out, and `ranks` each skill's number of ranks."""

    def __init__(
        self, grid: Grid, header: Header, stored: Cells, exported: Cells, ranks: dict[Key, int]
    ) -> None:
        self.grid, self.header, self.table, self.stored = grid, header, header.table, stored
        self.exported, self.ranks = exported, ranks
        self.faults: list[Fault] = []
        self.skipped: list[Fault] = []
        for column in header.unmarked:
            message = _("%(heading)s is not a column of this table, and was skipped.")
            heading = {"heading": quoted(grid.rows[header.row][column])}
            self.skipped.append(Fault(grid.address(header.row, column), message % heading))
        self.body: dict[int, dict[int, Cell]] = {}
        for line, cells in grid.rows.items():
            if line > header.row and self._is_total(cells):
                self.skipped.append(
                    Fault(grid.address(line, min(cells)), _("This row of totals was skipped."))
                )
            elif line > header.row and cells.keys() - header.notes:
                self.body[line] = cells
        self.headed = {column: name for name, ranks in header.columns.items() for column in ranks.values()}
        numeric = [at for at, name in self.headed.items() if isinstance(self.table.column(name), Measured)]
        numbers = (cells.get(column) for cells in self.body.values() for column in numeric)
        self.notation = Notation.of(numbers, grid.delimiter)
        self.lines: dict[Key, int] = {}
        self.is_garbled = False

    @property
    def addresses(self) -> Addresses:
        return Addresses(self.grid.name, self.header.columns, list(self.lines.items()))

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

    def _is_total(self, cells: dict[int, Cell]) -> bool:
        """A row of totals has numbers beside one word, such as “Total”, that is no row's id."""
        words = [
            cell.rstrip(": ").lower()
            for column, cell in cells.items()
            if column not in self.header.notes and isinstance(cell, str) and not is_number(cell)
        ]
        return len(words) == 1 and bool(TOTAL.fullmatch(words[0])) and (words[0],) not in self.stored

    def _row(self, line: int) -> Row | None:
        if stray := self.body[line].keys() - self.headed.keys() - self.header.notes:
            self._fault(line, min(stray), _("This value is in a column that has no header."))
        ids = {self.header.columns[name][0] for name in self.table.key_fields}
        if ids and ids.isdisjoint(self.body[line]):
            self._fault(line, min(ids), _("This row has no id. If it holds totals or remarks, delete it."))
            return None
        key = tuple(self._value(line, (), name) for name in self.table.key_fields)
        if None in key:
            return None
        if key in self.lines:
            message = _("This row is already at %(cell)s.") if key else _("This table has one row, %(cell)s.")
            self._fault(line, min(self.headed), message % {"cell": self.addresses.of(key)})
            return None
        self.lines[key] = line
        return self.table.of(key, {name: self._value(line, key, name) for name in self.table.value_fields()})

    def _value(self, line: int, key: Key, name: str) -> Any:  # noqa: ANN401
        old_row = None if name in self.table.key_fields else self.stored.get(key)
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
        unit = "" if name in self.table.key_fields else unit_of(self.table, key, name)
        earlier = max(map(largest, (old, empty, self.exported.get(key, {}).get(name))))
        context = CellContext(self.notation, unit, earlier)
        if 0 in ranks:
            value = self._cell(line, ranks[0], name, context)
        else:
            spread = self._spread(line, key, name, old or [])
            value = self._by_rank(line, name, spread, context)
            value = old if _same(value, spread) else value
        if len(self.faults) > faults:
            return old
        if value is None:
            if not field.blank and (old is None or old not in (empty, "")):
                self._fault(line, min(ranks.values()), _("This cell needs a value."))
            value = empty if field.blank else old
        if _same(value, old):
            return old
        if name in NAMES:
            self._check_letters(line, name, value)
            value = old if self.is_garbled else value
        if old_row and max(ranks.values()) > self.grid.widths.get(line, math.inf):
            self._fault(line, self.grid.widths[line] + 1, _("The row ends before this cell."))
        return value

    def _check_letters(self, line: int, name: str, text: str) -> None:
        """Report lost letters, once for the whole file."""
        is_fused = name == "name_en" and self.grid.encoding == "cp949" and FUSED_LETTERS.search(text)
        is_lost = self.grid.delimiter and LOST_LETTERS.search(text)
        if not self.is_garbled and (is_fused or is_lost or MISREAD_LETTERS.search(text)):
            self.is_garbled = True
            message = _(
                "%(cell)s has lost letters, as when a Western Excel opens or saves plain “CSV”. "
                "Start from a file that still has the names, and save it as “CSV UTF-8” or .xlsx."
            )
            self._fault(line, self.header.columns[name][0], message % {"cell": quoted(text)})

    def _spread(self, line: int, key: Key, name: str, old: list[float]) -> list[float]:
        """Repeat a value that holds for all ranks, so that a rank's column changes only that rank.

        Rank 1 beside an empty rank 2 is how an export writes one value for all.
        """
        columns = self.header.columns[name]
        filled = {rank for rank, column in columns.items() if column in self.body[line]}
        is_shared = len(old) == 1 and key in self.stored and not isinstance(self.table.column(name), Wholes)
        names_ranks = filled - {1} if 2 in columns else filled
        return old * self.ranks.get(key[:1], 1) if is_shared and names_ranks else old

    def _by_rank(self, line: int, name: str, old: list[float], context: CellContext) -> list[float] | None:
        ranks = self.header.columns[name]
        given = {
            rank: self._cell(line, column, name, context, one_rank=True) for rank, column in ranks.items()
        }
        filled = {rank for rank, column in ranks.items() if column in self.body[line]}
        filled |= set(range(1, len(old) + 1)) - ranks.keys()
        if gaps := set(range(1, max(filled, default=0))) - filled:
            message = _("Rank %(rank)s is empty, but a later rank is not.") % {"rank": min(gaps)}
            self._fault(line, ranks.get(min(gaps)) or min(ranks.values()), message)
        values = dict(enumerate(old, 1)) | given
        return [values[rank] for rank in sorted(filled)] or None

    def _cell(
        self, line: int, column: int, name: str, context: CellContext, *, one_rank: bool = False
    ) -> Any:  # noqa: ANN401
        if (cell := self.body[line].get(column)) is None:
            return None
        cell = from_csv(cell) if self.grid.delimiter else cell
        try:
            return value_of(self.table.column(name), cell, context, one_rank=one_rank)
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
