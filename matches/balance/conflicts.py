"""A merge's conflicts in a designer's words."""

from typing import NamedTuple

from django.utils.translation import gettext

from matches.balance import labels
from matches.balance.keyed import Rows, as_sheets
from matches.balance.merging import UNKNOWN, Difference
from matches.balance.tables import Sheets


class ConflictText(NamedTuple):
    """`base` is empty where it is not known, and for a whole row."""

    id: str
    place: str
    base: str
    drafted: str
    incoming: str


def worded(conflict: Difference, sheets: Sheets | None = None) -> ConflictText:
    (table, key), field = conflict.address, conflict.field
    if field is None:
        drafted, incoming = conflict.drafted, conflict.incoming
        base = {} if conflict.base is UNKNOWN else conflict.base
        named = incoming | drafted
        place = labels.row_label(table, key, sheets if labels.owner_of(table) else as_sheets(named))
        sides = _row_text(drafted, incoming or base, sheets), _row_text(incoming, drafted or base, sheets)
        return ConflictText(conflict.id, place, "", *sides)
    place = f"{labels.row_label(table, key, sheets)} · {labels.field_label(table, field)}"
    if conflict.rank:
        place += " · " + gettext("rank %(rank)s") % {"rank": conflict.rank}
    values = (conflict.base, conflict.drafted, conflict.incoming)
    texts = ("" if each is UNKNOWN else labels.value_text(table, key, field, each, sheets) for each in values)
    return ConflictText(conflict.id, place, *texts)


def _row_text(rows: Rows, other: Rows, sheets: Sheets | None) -> str:
    """The cells that set a row and its parts apart from the other version."""
    if not rows:
        return gettext("removed")
    cells = []
    for (table, key), row in rows.items():
        part = f"{labels.part_label(table, key, sheets)} · " if labels.owner_of(table) else ""
        for field, value in row.items():
            if value != other.get((table, key), {}).get(field, table.column(field).get_default()):
                text = labels.value_text(table, key, field, value, sheets)
                cells.append(f"{part}{labels.field_label(table, field)} {text}")
    return ", ".join(cells) or gettext("kept")
