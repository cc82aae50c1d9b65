"""Whether writing an export over a file would lose anything."""

import io
from pathlib import Path
from zipfile import ZipFile, is_zipfile

from matches.balance.keyed import as_sheets
from matches.balance.spreadsheets import export_ids, exporting
from matches.balance.spreadsheets.files import grids_in
from matches.balance.spreadsheets.grid import SpreadsheetError


def has_edits(path: Path) -> bool:
    """Return False for a missing or empty file, and for an unchanged export of this site."""
    if not path.is_file() or not path.stat().st_size:
        return False
    with path.open("rb") as file:
        try:
            export_id = next(map(export_ids.id_in, grids_in([(path.name, file)], [])), "")
        except SpreadsheetError:
            return True
    if not (rows := export_ids.exported(export_id)):
        return True
    return _content(path.read_bytes()) != _content(
        exporting.file_named(path.name, as_sheets(rows), export_id) or b""
    )


def _content(data: bytes) -> object:
    """Return a file's content without the times in an archive and in a workbook's properties."""
    if not is_zipfile(file := io.BytesIO(data)):
        return data
    return {
        each.filename: each.CRC for each in ZipFile(file).infolist() if each.filename != "docProps/core.xml"
    }
