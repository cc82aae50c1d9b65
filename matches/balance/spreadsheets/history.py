"""What the draft's history adds to a file's base, in telling who changed a cell."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

import msgspec

from accounts.models import User
from matches.balance.changes import Change
from matches.balance.keyed import Address, owners
from matches.balance.merging import UNKNOWN, Difference, ranks_of
from matches.balance.models import Edit
from matches.balance.spreadsheets.upload import SentTable
from matches.balance.tables import BY_NAME


class History:
    def __init__(self, importer: User | None) -> None:
        self.importer = importer.pk if importer else None
        self.changes: dict[Address, list[tuple[Edit, Change]]] = defaultdict(list)
        for edit in Edit.objects.order_by("pk"):
            for change in msgspec.convert(edit.changes, list[Change]):
                if table := BY_NAME.get(change.table):
                    for address in ((table, change.row), *owners((table, change.row))):
                        self.changes[address].append((edit, change))

    def rebased(self, cell: Difference, sent: SentTable) -> Difference:
        if sent.is_base_known or (cell.field and cell.field not in sent.addresses.columns):
            return cell
        edits = [(edit, change) for edit, change in self.changes[cell.address] if _touches(change, cell)]
        # The file's age is unknown, so a value that an edit replaced may be stale. A file of a few columns is
        # no export, and its author may go back to a value that they imported earlier.
        is_stale = any(
            _replaced(change, cell) and (sent.has_all_columns or not self._is_own(edit))
            for edit, change in edits
        )
        return replace(cell, base=UNKNOWN) if is_stale and cell.base != cell.incoming else cell

    def _is_own(self, edit: Edit) -> bool:
        return edit.way == Edit.Way.IMPORT and edit.by_id == self.importer


def _touches(change: Change, cell: Difference) -> bool:
    if cell.field is None:
        return True
    is_same_cell = _is_same_row(change, cell) and change.field == cell.field
    return is_same_cell and _value(change.before, cell) != _value(change.after, cell)


def _replaced(change: Change, cell: Difference) -> bool:
    """Return whether the draft had the file's value until this change."""
    if cell.field:
        return bool(_value(change.before, cell) == cell.incoming)
    was_there, is_sent = change.before is not None, cell.address in cell.incoming
    return change.field is None and _is_same_row(change, cell) and was_there == is_sent


def _is_same_row(change: Change, cell: Difference) -> bool:
    return (BY_NAME[change.table], change.row) == cell.address


def _value(value: Any, cell: Difference) -> Any:  # noqa: ANN401
    if cell.rank and cell.field:
        return ranks_of(cell.address, cell.field, value or [], cell.rank)[cell.rank - 1]
    return value
