"""Tables as a workbook, or as CSV files."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath
from unicodedata import east_asian_width
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.comments import Comment
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from matches.balance.spreadsheets.cells import cell_of, to_csv
from matches.balance.spreadsheets.grid import Cell
from matches.balance.spreadsheets.headers import column_names, in_each_language
from matches.balance.tables import BY_NAME, Sheets
from matches.balance.tables.fields import Numbers
from matches.balance.tables.row import Row

HEADER_FONT, HEADER_FILL = Font(bold=True, color="FFFFFF"), PatternFill("solid", fgColor="264B5D")
EXPORT_ID_FONT = Font(color="808080")
EXPORT_ID_NOTE = _("Keep this cell. It lets an import tell your changes from other people's.")
WIDEST_COLUMN = 60
UNITS = {
    "seconds": _("in seconds"),
    "distance": _("in League units"),
    "share": "0.35 = 35%",
    "turns": _("in turns"),
    "cells": _("in cells"),
    "gold": _("in gold"),
    "per_second": _("in a second"),
}


@dataclass(frozen=True)
class Column:
    heading: str
    field: str
    cells: list[Cell | None]


def columns_of(table: type[Row], rows: list[Row]) -> Iterator[Column]:
    """A list gets a column for each rank, because a spreadsheet takes 6/11/16 for a date."""
    for name in column_names(table):
        field, values = table.column(name), [row.cell(name) for row in rows]
        if not isinstance(field, Numbers):
            yield Column(name, name, [cell_of(field, value) for value in values])
            continue
        lists = [value or [] for value in values]
        ranks = max([1, *map(len, lists)])
        for rank in range(ranks):
            cells = [cell_of(field, numbers[rank]) if rank < len(numbers) else None for numbers in lists]
            yield Column(f"{name}_{rank + 1}" if ranks > 1 else name, name, cells)


def csv_file(table: type[Row], rows: list[Row], export_id: str = "") -> bytes:
    text = io.StringIO()
    columns = [[column.heading, *map(to_csv, column.cells)] for column in columns_of(table, rows)]
    if export_id:
        columns.append([export_id, *[None] * len(rows)])
    csv.writer(text).writerows(zip(*columns, strict=True))
    return text.getvalue().encode("utf-8-sig")


def csv_files(sheets: Sheets, export_id: str) -> dict[str, bytes]:
    return {f"{table.table_name()}.csv": csv_file(table, rows, export_id) for table, rows in sheets.items()}


def archive(sheets: Sheets, export_id: str = "") -> bytes:
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as zipped:
        for name, data in csv_files(sheets, export_id).items():
            zipped.writestr(name, data)
    return file.getvalue()


def workbook(sheets: Sheets, export_id: str = "") -> bytes:
    book, file = Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    for table, rows in sheets.items():
        sheet = book.create_sheet(table.table_name())
        sheet.freeze_panes = f"{get_column_letter(len(table.key_fields) + 1)}2"
        for number, column in enumerate(columns_of(table, rows), 1):
            _write_column(sheet, number, table, column)
        if export_id:
            cell = sheet.cell(1, sheet.max_column + 1, export_id)
            cell.font, cell.comment = EXPORT_ID_FONT, _note(EXPORT_ID_NOTE)
    book.save(file)
    return file.getvalue()


def _write_column(sheet: Worksheet, number: int, table: type[Row], column: Column) -> None:
    heading = sheet.cell(1, number, column.heading)
    heading.font, heading.fill = HEADER_FONT, HEADER_FILL
    field = table.column(column.field)
    unit = UNITS.get(getattr(field, "unit", ""))
    heading.comment = _note(format_lazy("{} ({})", field.verbose_name, unit) if unit else field.verbose_name)
    for row, value in enumerate(column.cells, 2):
        if isinstance(value, str):
            cell = sheet.cell(row, number, ILLEGAL_CHARACTERS_RE.sub("", value))
            # The first keeps "=1+1" text in the file, and the second when somebody edits the cell.
            cell.data_type, cell.number_format = "s", "@"
        elif isinstance(value, int | float):
            sheet.cell(row, number, value)
    width = max(_width(str(cell or "")) for cell in (column.heading, *column.cells))
    sheet.column_dimensions[get_column_letter(number)].width = min(max(width, 6) + 3, WIDEST_COLUMN)


def _note(text: object) -> Comment:
    return Comment("\n".join(in_each_language(text)), "ib-lol talk", height=70, width=280)


def _width(text: str) -> int:
    return sum(2 if east_asian_width(letter) == "W" else 1 for letter in text)


def file_named(name: str, sheets: Sheets, export_id: str) -> bytes | None:
    """The whole draft as .xlsx or .zip, or the table that a .csv is named after."""
    path = PurePath(name.lower())
    if write := {".xlsx": workbook, ".zip": archive}.get(path.suffix):
        return write(sheets, export_id)
    if path.suffix == ".csv" and (table := BY_NAME.get(path.stem)):
        return csv_file(table, sheets[table], export_id)
    return None
