"""Whether writing an export over a file would lose anything."""

import io
from pathlib import Path
from zipfile import ZipFile, is_zipfile

from matches.balance.keyed import as_sheets
from matches.balance.spreadsheets import exporting, stamps
from matches.balance.spreadsheets.files import grids_in
from matches.balance.spreadsheets.grid import SpreadsheetError


def holds_work(path: Path) -> bool:
    """Unless it is empty, or an export of this site's that nobody has saved since."""
    if not path.is_file() or not path.stat().st_size:
        return False
    with path.open("rb") as file:
        try:
            stamp = next(map(stamps.stamp_in, grids_in([(path.name, file)], [])), "")
        except SpreadsheetError:
            return True
    if not (rows := stamps.exported(stamp)):
        return True
    return _content(path.read_bytes()) != _content(
        exporting.file_named(path.name, as_sheets(rows), stamp) or b""
    )


def _content(data: bytes) -> object:
    """Without the times that an archive and a workbook's properties hold."""
    if not is_zipfile(file := io.BytesIO(data)):
        return data
    return {
        each.filename: each.CRC for each in ZipFile(file).infolist() if each.filename != "docProps/core.xml"
    }
