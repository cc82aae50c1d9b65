"""Carrying the difference between two patches into a draft that has edits of its own."""

from collections.abc import Callable, Iterator
from typing import cast

from django.db import models

from matches.balance.changes import Change, changes_between
from matches.balance.tables import BY_NAME, TABLES, Sheets
from matches.balance.tables.row import Key, Row

Address = tuple[type[Row], Key]


def merged(base: Sheets, theirs: Sheets, ours: Sheets) -> Sheets:
    """Both come from `base`. Where both changed something, ours stands; what ours deleted stays deleted."""
    rows = {(table, row.natural_key()): row.cells() for table in TABLES for row in ours[table]}
    edits, news = changes_between(base, ours), changes_between(base, theirs)
    edited = {each for edit in edits for each in _with_owners(*_address(edit))}
    # Two new items with one id, whose stats must not mix, or a removed one that we have edited.
    contested = {_address(change) for change in news if change.field is None} & edited
    for change in news:
        table, key = address = _address(change)
        if contested.intersection(_with_owners(table, key)):
            continue
        if change.field:
            if address in rows and _is_untouched(rows[address][change.field], change):
                rows[address][change.field] = change.after
        elif change.before is None:
            rows.setdefault(address, dict(change.after))
        elif rows.get(address) == change.before:
            del rows[address]

    known = {
        (table, row.natural_key()): row.cells() for table in TABLES for row in theirs[table] + ours[table]
    }
    for (table, key), cells in list(rows.items()):
        row = table.of(key, cells)
        if any(owner not in rows for owner in _referred(row, models.CASCADE)):
            del rows[table, key]
        else:  # An item cannot do without its rarity.
            rows |= {each: known[each] for each in _referred(row, models.PROTECT) if each not in rows}
    return {
        table: [table.of(key, cells) for (own, key), cells in rows.items() if own is table]
        for table in TABLES
    }


def subject_of(change: Change) -> Address:
    """The item, skill, spell or champion whose stat or number changed, or else the changed row itself."""
    table, key = _address(change)
    if len(key) > 1:
        return next(_referred(table.of(key, {}), models.CASCADE))
    return table, key


def _is_untouched(value: object, change: Change) -> bool:
    """In a column that `base` did not have yet, the draft holds only what a migration filled in."""
    column = BY_NAME[change.table].column(change.field or "")
    return bool(value == change.before or (change.before is None and not column.null))


def _address(change: Change) -> Address:
    return BY_NAME[change.table], change.row


def _with_owners(table: type[Row], key: Key) -> Iterator[Address]:
    yield table, key
    for owner in _referred(table.of(key, {}), models.CASCADE):
        yield from _with_owners(*owner)


def _referred(row: Row, on_delete: Callable[..., None]) -> Iterator[Address]:
    for field in row._meta.concrete_fields:
        if isinstance(field, models.ForeignKey) and field.remote_field.on_delete is on_delete:
            yield cast("type[Row]", field.related_model), (row.cell(field.name),)
