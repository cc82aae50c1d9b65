"""How two sets of tables differ."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from matches.balance.tables import BY_NAME, TABLES, Sheets
from matches.balance.tables.by_format import Modifier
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


def cell_changes(change: Change) -> list[Change]:
    """Split a change by cell. An added or removed row gives those of its cells that are set.

    A modifier that has no row still has its defaults.
    """
    table = BY_NAME[change.table]
    if change.field:
        return [change] if change.field in table.value_fields() else []
    if table is Modifier:
        before, after = (table.of(change.row, cells or {}).cells() for cells in (change.before, change.after))
        cells = (replace(change, field=name, before=before[name], after=after[name]) for name in before)
        return [cell for cell in cells if cell.before != cell.after]
    before, after = change.before or {}, change.after or {}
    return [
        replace(change, field=name, before=before.get(name), after=after.get(name))
        for name, value in (before | after).items()
        if name in table.value_fields() and value not in (None, "", table.column(name).get_default())
    ]
