"""Tables as a workbook, or as CSV files."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import PurePath
from unicodedata import east_asian_width
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from matches.balance.labels import unit_of
from matches.balance.spreadsheets.cells import cell_of, to_csv
from matches.balance.spreadsheets.grid import Cell, Percentage
from matches.balance.spreadsheets.headers import column_names, in_each_language
from matches.balance.tables import BY_NAME, Sheets
from matches.balance.tables.fields import Numbers
from matches.balance.tables.row import Row

HEADING_LOOKS = {"bold": True, "font_color": "#FFFFFF", "bg_color": "#264B5D"}
EXPORT_ID_LOOKS = {"font_color": "#808080"}
TEXT_LOOKS = {"num_format": "@"}  # It keeps "=1+1" text when somebody edits the cell.
PERCENT_LOOKS = {"num_format": "0.0#%"}
EXPORT_ID_NOTE = _("Keep this cell. It lets an import tell your changes from other people's.")
WIDEST_COLUMN = 60
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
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
    keys = [row.natural_key() for row in rows]
    for name in column_names(table):
        field, values = table.column(name), [row.cell(name) for row in rows]
        units = [unit_of(table, key, name) for key in keys]
        if not isinstance(field, Numbers):
            yield Column(name, name, list(map(partial(cell_of, field), values, units)))
            continue
        lists = [value or [] for value in values]
        ranks = max([1, *map(len, lists)])
        for rank in range(ranks):
            cells = [
                cell_of(field, numbers[rank], unit) if rank < len(numbers) else None
                for numbers, unit in zip(lists, units, strict=True)
            ]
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
    """XlsxWriter writes it in a third of the time that openpyxl, which reads it, would take."""
    file, id_note = io.BytesIO(), _note(EXPORT_ID_NOTE)
    with Workbook(file, {"in_memory": True}) as book:
        looks = HEADING_LOOKS, EXPORT_ID_LOOKS, TEXT_LOOKS, PERCENT_LOOKS
        heading, faint, text, percent = map(book.add_format, looks)
        for table, rows in sheets.items():
            sheet, columns = book.add_worksheet(table.table_name()), list(columns_of(table, rows))
            sheet.freeze_panes(1, len(table.key_fields))
            for number, column in enumerate(columns):
                _write_heading(sheet, number, column.heading, _note_on(table, column.field), heading)
                _write_cells(sheet, number, column, text, percent)
            if export_id:
                _write_heading(sheet, len(columns), export_id, id_note, faint)
    return file.getvalue()


@cache
def _note_on(table: type[Row], name: str) -> str:
    field = table.column(name)
    unit = UNITS.get(getattr(field, "unit", ""))
    return _note(format_lazy("{} ({})", field.verbose_name, unit) if unit else field.verbose_name)


def _note(text: object) -> str:
    return "\n".join(in_each_language(text))


def _write_heading(sheet: Worksheet, number: int, heading: str, note: str, looks: Format) -> None:
    sheet.write_string(0, number, heading, looks)
    sheet.write_comment(0, number, note, {"author": "ib-lol talk", "height": 70, "width": 280})


def _write_cells(sheet: Worksheet, number: int, column: Column, text_looks: Format, percent: Format) -> None:
    for row, value in enumerate(column.cells, 1):
        if isinstance(value, str):
            text = _NOT_IN_XML.sub("", value)
            if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for its own XML.
                sheet.write_rich_string(row, number, text[0], text[1], text[2:], text_looks)
            else:
                sheet.write_string(row, number, text, text_looks)
        elif isinstance(value, Percentage):
            sheet.write_number(row, number, value, percent)
        elif isinstance(value, int | float):
            sheet.write(row, number, value)
    width = max(_width(str(cell or "")) for cell in {column.heading, *column.cells})
    sheet.set_column(number, number, min(max(width, 6) + 3, WIDEST_COLUMN))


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
