"""The heading by which an exported table says what the draft was when it left."""

import re
import secrets

from matches.balance import draft
from matches.balance.keyed import Rows, packed, rows_of, unpacked
from matches.balance.models import Export
from matches.balance.spreadsheets.grid import Grid
from matches.balance.tables import Sheets

_STAMP = re.compile(r"# export [0-9a-f]{16}-[0-9a-f]{8}")


def new_stamp(sheets: Sheets) -> str:
    """Its random end tells two exports of one draft apart."""
    fingerprint = draft.fingerprint(sheets)
    Export.objects.get_or_create(pk=fingerprint, defaults={"rows": packed(rows_of(sheets))})
    return f"# export {fingerprint}-{secrets.token_hex(4)}"


def stamp_in(grid: Grid) -> str:
    cells = (str(cell).lower() for row in grid.rows.values() for cell in row.values())
    return next(filter(_STAMP.fullmatch, cells), "")


def exported(stamp: str) -> Rows | None:
    """None for no stamp, or one from another site."""
    export = Export.objects.filter(pk=stamp.removeprefix("# export ").partition("-")[0]).first()
    return unpacked(export.rows) if export else None
