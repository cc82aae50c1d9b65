"""Which table a sheet holds, and which field each of its columns is."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from itertools import islice

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from matches.balance.spreadsheets.grid import MAX_COLUMNS, Cell, Fault, Grid, SpreadsheetError, quoted
from matches.balance.spreadsheets.numbers import is_number
from matches.balance.tables import TABLES
from matches.balance.tables.fields import Numbers
from matches.balance.tables.row import Row

HEADER_WITHIN_ROWS = 30
NOTE = "#"
LONGEST_HEADING = 120
IN_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
RANKED = re.compile(r"(.+?)(?:rank)?([1-9][0-9]{0,2})(?:랭크|레벨)?")


@dataclass(frozen=True)
class Header:
    """For each field, its columns by rank. Rank 0 is a column that holds the whole value.

    `notes` are the designer's own columns, which are not read. `unmarked` are those with no `NOTE` sign.
    """

    table: type[Row]
    row: int
    columns: dict[str, dict[int, int]]
    notes: set[int]
    unmarked: list[int]


def column_names(table: type[Row]) -> list[str]:
    return [*table.key_fields, *table.value_fields()]


def in_each_language(label: object) -> list[str]:
    texts = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            texts.append(str(label))
    return texts


def best_fit(grid: Grid) -> int:
    """Return the most columns of any one table that a row near the top names."""
    return max(known for known, _row in _fits(grid).values())


def header_of(grid: Grid) -> Header | None:
    """Return None if the sheet is no table. The header picks the table; the sheet's name breaks a tie."""
    fits, title = _fits(grid), _plain(IN_BRACKETS.sub("", grid.name).rpartition(" - ")[2])
    named = [table for table in TABLES if title in _table_names(table)]
    # LibreOffice calls a sheet's file balance-spells.csv, and people call it spells_final.csv.
    mentioned = [table for table in TABLES if any(name in _plain(grid.name) for name in _table_names(table))]
    # A workbook may have sheets of notes, but a CSV file is meant as a table, however many remarks it has.
    likely = [
        table
        for table, (known, row) in fits.items()
        if table in named
        or (known >= 2 and 2 * known > len(_headings(grid, row)))
        or (grid.delimiter and known + (table in mentioned) >= 2)
    ]
    if not likely:
        return None
    most = max(fits[table][0] for table in likely)
    best = [table for table in likely if fits[table][0] == most]
    table, *others = (
        [each for each in best if each in named] or [each for each in best if each in mentioned] or best
    )
    if others:
        message = _("These columns fit several tables. Name the sheet or file after one of: %(tables)s.")
        names = ", ".join(table.table_name() for table in best)
        raise SpreadsheetError(Fault(grid.name, message % {"tables": names}))
    if not most:
        message = _("No header was found in the first %(rows)s rows. It names the columns: %(columns)s.")
        details = {"rows": HEADER_WITHIN_ROWS, "columns": ", ".join(column_names(table))}
        raise SpreadsheetError(Fault(grid.address(1, 1), message % details))
    return _header_at(grid, table, fits[table][1])


def _header_at(grid: Grid, table: type[Row], row: int) -> Header:
    columns: dict[str, dict[int, int]] = {}
    faults: list[Fault] = []
    headings, unmarked = _headings(grid, row), []
    for column, heading in headings.items():
        if not (found := _field_of(table, _readings(heading))):
            unmarked.append(column)
            continue
        name, rank = found
        ranks = columns.setdefault(name, {})
        if twin := ranks.get(rank) or (rank <= 1 and ranks.get(1 - rank)):
            message = _("This column is already at %(cell)s.") % {"cell": grid.address(row, twin)}
            faults.append(Fault(grid.address(row, column), message))
        ranks[rank] = column
    faults += _misspelt(grid, table, row, unmarked, set(columns))
    for name in table.key_fields:
        if name not in columns:
            message = _("The column “%(name)s”, which tells the rows apart, is missing.") % {"name": name}
            faults.append(Fault(grid.address(row, 1), message))
    if faults:
        raise SpreadsheetError(*faults)
    for ranks in columns.values():
        if 0 in ranks and len(ranks) > 1:
            ranks[1] = ranks.pop(0)
    return Header(table, row, columns, grid.rows[row].keys() - headings.keys() | set(unmarked), unmarked)


def _headings(grid: Grid, row: int) -> dict[int, Cell]:
    return {column: cell for column, cell in grid.rows[row].items() if not str(cell).startswith(NOTE)}


def _misspelt(
    grid: Grid, table: type[Row], row: int, unknown: list[int], present: set[str]
) -> Iterator[Fault]:
    message = _("%(heading)s is not a column. Use one of %(columns)s, or begin with # for notes.")
    for column in unknown:
        if _may_be_misspelt(grid, table, row, column, present):
            details = {"heading": quoted(grid.rows[row][column]), "columns": ", ".join(column_names(table))}
            yield Fault(grid.address(row, column), message % details)


def _may_be_misspelt(grid: Grid, table: type[Row], row: int, column: int, present: set[str]) -> bool:
    """An unknown column is taken for remarks, unless it could be one that the sheet lacks."""
    for text, rank in _readings(grid.rows[row][column]):
        for close in get_close_matches(text, _field_names(table), cutoff=0.75):
            name = _field_names(table)[close]
            if name not in present or (rank and isinstance(table.column(name), Numbers)):
                return True
    cells = [cells[column] for line, cells in grid.rows.items() if line > row and column in cells]
    lacks_columns = len(present) < len(column_names(table))
    return lacks_columns and bool(cells) and all(map(is_number, cells))


def _fits(grid: Grid) -> dict[type[Row], tuple[int, int]]:
    """For each table, the most of its columns that one row names, and the first such row."""
    fits = dict.fromkeys(TABLES, (0, 0))
    for row, cells in islice(grid.rows.items(), HEADER_WITHIN_ROWS):
        headings = [_readings(cell) for cell in cells.values() if isinstance(cell, str) and cell[0] != NOTE]
        for table in TABLES:
            known = len({_field_of(table, readings) for readings in headings} - {None})
            if known > fits[table][0]:
                fits[table] = known, row
    return fits


def _readings(heading: Cell) -> list[tuple[str, int]]:
    """Return the (name, rank) pairs that a heading may mean, with and without a unit in brackets."""
    text, readings = str(heading)[:LONGEST_HEADING], []
    for name in dict.fromkeys((_plain(text), _plain(IN_BRACKETS.sub("", text)))):
        readings.append((name, 0))
        if (ranked := RANKED.fullmatch(name)) and int(ranked[2]) <= MAX_COLUMNS:
            readings.append((ranked[1], int(ranked[2])))
    return readings


def _field_of(table: type[Row], readings: list[tuple[str, int]]) -> tuple[str, int] | None:
    for text, rank in readings:
        if (name := _field_names(table).get(text)) and (not rank or isinstance(table.column(name), Numbers)):
            return name, rank
    return None


@cache
def _field_names(table: type[Row]) -> dict[str, str]:
    """Map ids and labels to fields. A label that two fields share is left out."""
    labels = {
        (_plain(label), name)
        for name in column_names(table)
        for label in in_each_language(table.column(name).verbose_name)
    }
    uses = Counter(label for label, _name in labels)
    ids = {_plain(name): name for name in column_names(table)}
    return {label: name for label, name in labels if uses[label] == 1} | ids


@cache
def _table_names(table: type[Row]) -> set[str]:
    return {_plain(name) for name in (table.table_name(), *in_each_language(table._meta.verbose_name_plural))}


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))
