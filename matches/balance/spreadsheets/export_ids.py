"""The id in an exported table's heading, which identifies the draft that it was exported from."""

import re
import secrets

from matches.balance import draft
from matches.balance.keyed import Rows, packed, rows_of, unpacked
from matches.balance.models import Export
from matches.balance.spreadsheets.grid import Grid
from matches.balance.tables import Sheets

_EXPORT_ID = re.compile(r"# export [0-9a-f]{16}-[0-9a-f]{8}")


def new_export_id(sheets: Sheets) -> str:
    """The id's random suffix tells two exports of one draft apart."""
    fingerprint = draft.fingerprint(sheets)
    Export.objects.only("pk").get_or_create(
        pk=fingerprint, defaults={"rows": lambda: packed(rows_of(sheets))}
    )
    return f"# export {fingerprint}-{secrets.token_hex(4)}"


def id_in(grid: Grid) -> str:
    cells = (str(cell).lower() for row in grid.rows.values() for cell in row.values())
    return next(filter(_EXPORT_ID.fullmatch, cells), "")


def exported(export_id: str) -> Rows | None:
    """Return the rows as they were exported, or None if this site made no export with that id."""
    export = Export.objects.filter(pk=export_id.removeprefix("# export ").partition("-")[0]).first()
    return unpacked(export.rows) if export else None
