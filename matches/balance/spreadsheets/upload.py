"""Files read as tables, each with the rows from which its author started."""

from functools import cache

from django.utils.translation import gettext as _
from msgspec import Struct

from matches.balance import draft
from matches.balance.keyed import Packed, Rows, packed, rows_of
from matches.balance.spreadsheets import export_ids
from matches.balance.spreadsheets.files import Files, grids_in
from matches.balance.spreadsheets.grid import MAX_FAULTS, Fault, Grid, SpreadsheetError
from matches.balance.spreadsheets.headers import Header, column_names, header_of
from matches.balance.spreadsheets.sheet import Addresses, Sheet


class SentTable(Struct, frozen=True):
    """Without the `export_id` of one of this site's exports, `base` is the draft as it was on reading."""

    addresses: Addresses
    export_id: str
    has_all_columns: bool
    base: Packed
    rows: Packed


class Upload(Struct, frozen=True):
    """`tables` are by name. `faults` are cells that could not be read, and hold the base's values."""

    tables: dict[str, SentTable]
    overwrites: bool
    faults: list[Fault]
    skipped: list[Fault]


def read(files: Files, *, overwrites: bool = False) -> Upload:
    """With `overwrites`, files are compared with the current draft, whenever they were exported."""
    drafted, exported = rows_of(draft.read()), cache(export_ids.exported)
    upload, unusable = Upload({}, overwrites, [], []), list[Fault]()
    is_whole = True
    for grid in grids_in(files, unusable):
        try:
            if header := _header_of(grid, upload):
                export_id = "" if overwrites else export_ids.id_in(grid)
                base = exported(export_id)
                is_whole &= _add(upload, grid, header, drafted, base, export_id)
            elif grid.rows:
                message = _("This sheet is not one of the tables, and was skipped.")
                upload.skipped.append(Fault(grid.name, message))
        except SpreadsheetError as error:
            unusable += error.faults
        if len(unusable) + len(upload.faults) > MAX_FAULTS:
            raise SpreadsheetError(*unusable, *upload.faults)
    if not upload.tables and not unusable:
        unusable.append(Fault("", _("None of the tables was found. Start from an export.")))
    # A row that could not be read would look removed, and cause problems that are not there.
    if unusable or not is_whole:
        raise SpreadsheetError(*unusable, *upload.faults)
    return upload


def _add(
    upload: Upload, grid: Grid, header: Header, drafted: Rows, exported: Rows | None, export_id: str
) -> bool:
    """Add a sheet to the upload, and return whether every row could be read."""
    table = header.table
    now = {key: cells for (own, key), cells in drafted.items() if own is table}
    base = {
        key: table.of(key, now.get(key, {}) | cells).cells()  # An upgrade may have added a column since.
        for (own, key), cells in (exported or drafted).items()
        if own is table
    }
    sheet = Sheet(grid, header, now | base)
    rows = sheet.rows()
    upload.tables[table.table_name()] = SentTable(
        sheet.addresses,
        export_id if exported else "",
        len(header.columns) == len(column_names(table)),
        packed({(table, key): cells for key, cells in base.items()}),
        packed(rows_of({table: rows})),
    )
    upload.faults.extend(sheet.faults)
    upload.skipped.extend(sheet.skipped)
    return len(rows) == len(sheet.body) and bool(rows or table.key_fields)


def _header_of(grid: Grid, upload: Upload) -> Header | None:
    if not (header := header_of(grid)):
        if grid.delimiter:
            raise SpreadsheetError(Fault(grid.name, _("No table has this header. Start from an export.")))
        return None
    if twin := upload.tables.get(header.table.table_name()):
        message = _("The table %(table)s is already in “%(sheet)s”. Keep one of the two.")
        names = {"table": header.table.table_name(), "sheet": twin.addresses.sheet}
        raise SpreadsheetError(Fault(grid.name, message % names))
    return header
