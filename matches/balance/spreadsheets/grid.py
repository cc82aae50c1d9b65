"""A sheet's filled cells, whatever file they came from, and the limits of an import."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from msgspec import Struct

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_UNZIPPED_BYTES = 20 * MEGABYTE
MAX_SHEETS = 100
MAX_ROWS = 2000
MAX_COLUMNS = 200
MAX_FAULTS = 50


class Fault(Struct, frozen=True):
    """`where` is a cell such as `items!C7`, a sheet or a file."""

    where: str
    message: str

    def __str__(self) -> str:
        return " ".join(f"{self.where}: {self.message}".removeprefix(": ").split())


class SpreadsheetError(Exception):
    def __init__(self, *faults: Fault) -> None:
        self.faults = list(dict.fromkeys(faults[:MAX_FAULTS]))
        if len(faults) > MAX_FAULTS:
            self.faults.append(Fault("", _("There are more problems. Fix these first.")))
        super().__init__("\n".join(map(str, self.faults)))


@dataclass(frozen=True)
class Unreadable:
    reason: str


class Percentage(float):
    """A workbook's number that is shown with a percent sign."""


Cell = str | float | bool | Unreadable


@dataclass
class Grid:
    """Rows and columns count from 1. Only a CSV file has a `delimiter`, an `encoding` and rows' `widths`."""

    name: str
    delimiter: str = ""
    encoding: str = ""
    rows: dict[int, dict[int, Cell]] = field(default_factory=dict)
    widths: dict[int, int] = field(default_factory=dict)

    def address(self, row: int, column: int) -> str:
        return cell_address(self.name, row, column)

    def put(self, row: int, column: int, cell: Cell | None) -> None:
        if isinstance(cell, str):
            cell = cell.strip() or None
        if cell is None:
            return
        self.rows.setdefault(row, {})[column] = cell
        if column > MAX_COLUMNS or len(self.rows) > MAX_ROWS:
            message = _(
                "Row %(row)s is past a sheet's limit of %(rows)s filled rows and %(columns)s columns."
            )
            limits = {"row": row, "rows": MAX_ROWS, "columns": MAX_COLUMNS}
            raise SpreadsheetError(Fault(self.name, message % limits))


def cell_address(sheet: str, row: int, column: int) -> str:
    from openpyxl.utils import get_column_letter  # noqa: PLC0415 (every server imports this module)

    return f"{sheet}!{get_column_letter(column)}{row}"


def quoted(cell: object) -> str:
    text = str(cell)
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
