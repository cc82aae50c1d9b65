"""From the bytes of workbooks, CSV files and ZIP archives to grids."""

import csv
import io
import re
import warnings
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import PurePath
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

import openpyxl
from charset_normalizer import from_bytes
from django.utils.translation import gettext as _
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from matches.balance.spreadsheets.cells import error_cell
from matches.balance.spreadsheets.grid import (
    MAX_BYTES,
    MAX_SHEETS,
    MAX_UNZIPPED_BYTES,
    MEGABYTE,
    Cell,
    Fault,
    Grid,
    Percentage,
    SpreadsheetError,
    Unreadable,
)
from matches.balance.spreadsheets.headers import HEADER_WITHIN_ROWS, best_fit

ZIP_SIGNATURE, OLD_EXCEL_SIGNATURE = b"PK", b"\xd0\xcf\x11\xe0"
SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)

Files = Iterable[tuple[str, IO[bytes]]]


def grids_in(files: Files, faults: list[Fault]) -> Iterator[Grid]:
    room, unzipped_room = MAX_BYTES, MAX_UNZIPPED_BYTES
    for name, file in files:
        data = file.read(room + 1)
        room -= len(data)
        _require_room(name, room)
        try:
            if data.startswith(OLD_EXCEL_SIGNATURE):
                message = _("This is an old .xls file, or has a password. Save it as a plain .xlsx file.")
                raise SpreadsheetError(Fault(name, message))
            if not data.startswith(ZIP_SIGNATURE):
                yield _csv_grid(name, data)
                continue
            archive = ZipFile(io.BytesIO(data))
            unzipped = sum(member.file_size for member in archive.infolist())
            unzipped_room -= unzipped
            _require_room(name, unzipped_room)
            if "[Content_Types].xml" in archive.namelist():
                yield from _workbook_grids(name, data)
            elif "mimetype" in archive.namelist():
                message = _("This is an OpenDocument file (.ods). Use Save As, and choose .xlsx.")
                raise SpreadsheetError(Fault(name, message))
            else:
                room -= unzipped - len(data)
                _require_room(name, room)
                yield from _archive_grids(name, archive)
        except SpreadsheetError as error:
            faults += error.faults
            if min(room, unzipped_room) < 0:
                return
        except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
            faults.append(_damaged(name))


def is_csv(path: PurePath) -> bool:
    """Hidden files do not count: macOS adds one to an archive for each real file."""
    return path.suffix.lower() in (".csv", ".tsv") and not path.name.startswith(".")


def _require_room(name: str, room: int) -> None:
    if room < 0:
        message = _("An import may have %(size)s MB in all, and workbooks %(unzipped)s MB when unzipped.")
        sizes = {"size": MAX_BYTES // MEGABYTE, "unzipped": MAX_UNZIPPED_BYTES // MEGABYTE}
        raise SpreadsheetError(Fault(name, message % sizes))


def _require_few(name: str, sheets: int) -> None:
    if sheets > MAX_SHEETS:
        raise SpreadsheetError(Fault(name, _("A file may have %(limit)s sheets.") % {"limit": MAX_SHEETS}))


def _damaged(name: str) -> Fault:
    return Fault(name, _("The file is damaged, or is not a spreadsheet. Save it again as .xlsx or .csv."))


def _archive_grids(name: str, archive: ZipFile) -> Iterator[Grid]:
    members = [member for member in archive.namelist() if is_csv(PurePath(member))]
    if not members:
        raise SpreadsheetError(Fault(name, _("There is no CSV file in it.")))
    _require_few(name, len(members))
    for member in members:
        yield _csv_grid(PurePath(member).name, archive.read(member))


def _csv_grid(name: str, data: bytes) -> Grid:
    # Ids and numbers look like noise to the library, so nothing is refused for its looks.
    decoded = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp949"], threshold=10).best()
    if decoded is None:
        message = _(
            "This is not UTF-8, UTF-16 or CP949 text. A Western Excel's plain “CSV” cannot hold Korean: "
            "save it as “CSV UTF-8”."
        )
        raise SpreadsheetError(Fault(name, message))
    text, sheet = str(decoded), PurePath(name).stem
    if stated := SEPARATOR_LINE.match(text):
        text, delimiter = text[stated.end() :], stated[1]
    else:
        delimiter = max(",;\t|", key=lambda delimiter: _columns_known(text, delimiter))
    grid = Grid(sheet, delimiter, decoded.encoding)
    _fill(grid, text)
    return grid


def _columns_known(text: str, delimiter: str) -> int:
    top = Grid("", delimiter)
    with suppress(SpreadsheetError):
        _fill(top, "".join(islice(filter(str.strip, io.StringIO(text, newline="")), HEADER_WITHIN_ROWS)))
    return best_fit(top)


def _fill(grid: Grid, text: str) -> None:
    lines, row = io.StringIO(text, newline=""), 0
    try:
        for row, cells in enumerate(csv.reader(lines, delimiter=grid.delimiter, skipinitialspace=True), 1):
            if any(cells):
                grid.widths[row] = len(cells)
                for column, cell in enumerate(cells, 1):
                    grid.put(row, column, cell)
    except csv.Error as error:
        message = _("A cell in this row is far too long. Is a quotation mark left open?")
        raise SpreadsheetError(Fault(grid.address(row + 1, 1), message)) from error


class _StoredCells(WorkSheetParser):
    """openpyxl's public readers make up every empty cell as far as the last formatted one, and show either
    a formula or its result. Its parser visits only what the file holds."""

    def parse_cell(self, element: Any) -> dict[str, Any]:  # noqa: ANN401
        cell = super().parse_cell(element)
        if cell["value"] is None and element.get("t") != "str" and element.find(FORMULA_TAG) is not None:
            cell["data_type"] = "f"
        return cell


def _workbook_grids(name: str, data: bytes) -> list[Grid]:
    try:
        with warnings.catch_warnings(action="ignore"):  # The warnings are about styles and extensions.
            book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
            _require_few(name, len(book.worksheets))
            return [_sheet_grid(sheet) for sheet in book.worksheets]
    except SpreadsheetError:
        raise
    except Exception as error:  # openpyxl lets through whatever a broken part happens to raise.
        raise SpreadsheetError(_damaged(name)) from error


def _sheet_grid(sheet: Any) -> Grid:  # noqa: ANN401
    grid, dates = Grid(sheet.title), sheet.parent._date_formats
    with sheet._get_source() as source:
        parser = _StoredCells(source, sheet._shared_strings, data_only=True, date_formats=dates)
        for _row, cells in parser.parse():
            for cell in cells:
                grid.put(cell["row"], cell["column"], _workbook_cell(ReadOnlyCell(sheet, **cell)))
    return grid


def _workbook_cell(cell: Any) -> Cell | None:  # noqa: ANN401
    kind: str = cell.data_type
    value: Cell | None = cell.value
    if kind == "n" and isinstance(value, int | float) and cell.has_style and "%" in cell.number_format:
        return Percentage(value)
    if kind == "f":
        return Unreadable(_("This formula has no saved result. Open the file in Excel and save it again."))
    if kind == "d" and value is not None:
        return Unreadable(_("This cell has become a date or time. Format it as General and type it again."))
    return error_cell(value) if kind == "e" else value
