"""How two sets of tables differ."""

from typing import Any

from msgspec import Struct

from matches.balance.tables import TABLES, Sheets
from matches.balance.tables.row import Key


class Change(Struct, frozen=True):
    """With no `field` it is a whole row, as a dict of cells, that was added or removed."""

    table: str
    row: Key
    field: str | None
    before: Any
    after: Any


def changes_between(before: Sheets, after: Sheets) -> list[Change]:
    changes = []
    for table in TABLES:
        name = table.table_name()
        old, new = ({row.natural_key(): row.cells() for row in sheets[table]} for sheets in (before, after))
        for key in new | old:
            if key not in old or key not in new:
                changes.append(Change(name, key, None, old.get(key), new.get(key)))
            else:
                changes += [
                    Change(name, key, field, old[key][field], value)
                    for field, value in new[key].items()
                    if value != old[key][field]
                ]
    return changes
