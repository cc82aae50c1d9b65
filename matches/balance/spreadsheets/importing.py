"""What files would change in the draft, and making that change."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec
from django.db import models
from django.utils.timezone import localtime
from django.utils.translation import gettext as _

from accounts.models import User
from matches.balance import draft
from matches.balance.changes import Change, changes_between
from matches.balance.findings import sentence
from matches.balance.models import Edit
from matches.balance.spreadsheets.files import Files, grids_in
from matches.balance.spreadsheets.grid import MAX_FAULTS, Fault, Grid, SpreadsheetError, quoted
from matches.balance.spreadsheets.headers import header_of
from matches.balance.spreadsheets.sheet import Sheet
from matches.balance.tables import BY_NAME, TABLES, Sheets
from matches.balance.tables.lane import Level
from matches.balance.tables.row import Row

Read = dict[type[Row], Sheet]

_EDITS_REMEMBERED = 200


@dataclass(frozen=True)
class Preview:
    """`seen` is the fingerprint of the draft that the changes start from.

    `rows` are those after the import and then those before it, so that every change can be named.
    """

    seen: str
    tables: list[type[Row]]
    changes: list[Change]
    rows: Sheets
    warnings: list[Fault]

    @property
    def removals(self) -> list[Change]:
        return [change for change in self.changes if is_removal(change)]


def is_removal(change: Change) -> bool:
    return change.field is None and change.after is None


def preview(files: Files) -> Preview:
    """Changes nothing. Raises SpreadsheetError with every problem found."""
    before = draft.read()
    faults: list[Fault] = []
    skipped: list[Fault] = []
    read: Read = {}
    rows: Sheets = {}
    for grid in grids_in(files, faults):
        try:
            if sheet := _sheet_of(grid, before, read):
                read[sheet.table], rows[sheet.table] = sheet, sheet.rows()
                faults += sheet.faults
            elif grid.rows:
                skipped.append(Fault(grid.name, _("This sheet is not one of the tables, and was skipped.")))
        except SpreadsheetError as error:
            faults += error.faults
        if len(faults) > MAX_FAULTS:
            raise SpreadsheetError(*faults)
    if not read and not faults:
        faults.append(Fault("", _("None of the tables was found. Start from an export.")))
    # A row that could not be read would look removed, and cause problems that are not there.
    whole = {table: rows[table] for table in rows if len(rows[table]) == len(read[table].body)}
    if len(whole) < len(read) or len(faults) > sum(len(sheet.faults) for sheet in read.values()):
        raise SpreadsheetError(*faults)
    changes = changes_between(before, before | whole)
    after = _changed(before, changes)
    dangling = [*_dangling(after, read), *_skipped_level(after, read)]
    if dangling or (faults and any(change.field is None for change in changes)):
        raise SpreadsheetError(*faults, *dangling)
    checked = draft.check(after)
    if faults := faults + [fault_of(problem, read) for problem in checked.errors[: MAX_FAULTS + 1]]:
        raise SpreadsheetError(*faults)
    warnings = [*skipped, *_undone_edits(changes, read)]
    warnings += [fault_of(problem, read) for problem in checked.warnings[: MAX_FAULTS + 1]]
    named = {table: after[table] + before[table] for table in TABLES}
    return Preview(draft.fingerprint(before), list(read), changes, named, warnings)


def apply(changes: list[Change], *, seen: str, by: User | None) -> None:
    with draft.editing(by, Edit.Way.IMPORT) as before:
        if draft.fingerprint(before) != seen:
            message = _("The draft has changed since the preview. Import the file again.")
            raise SpreadsheetError(Fault("", message))
        draft.overwrite(_changed(before, changes))


def fault_of(problem: draft.Problem, read: Read) -> Fault:
    """At its cell if that was imported, and otherwise at its table, row and column."""
    key, text = problem.row.natural_key() if problem.row else None, sentence(problem.finding)
    if problem.table is None:
        return Fault("", text)
    if sheet := read.get(problem.table):
        index = problem.finding.place[-1] if problem.field else None
        return Fault(sheet.address(key, problem.field, index + 1 if isinstance(index, int) else 0), text)
    return Fault(path_of(problem.table.table_name(), *key or (), problem.field), text)


def path_of(*parts: object) -> str:
    return " / ".join(str(part) for part in parts if part is not None)


def _undone_edits(changes: list[Change], read: Read) -> Iterator[Fault]:
    """A file that was exported before somebody's edit would take that edit back."""
    made: dict[object, tuple[Change, Edit]] = {}
    for edit in Edit.objects.select_related("by")[:_EDITS_REMEMBERED]:
        for earlier in msgspec.convert(edit.changes, list[Change]):
            made.setdefault((earlier.table, earlier.row, earlier.field), (earlier, edit))
    message = _("This takes back an edit of %(when)s by %(who)s. Was the file exported before that?")
    for change in changes:
        last = made.get((change.table, change.row, change.field))
        if last and last[0].before == change.after:
            edit = last[1]
            values = {
                "when": f"{localtime(edit.at):%Y-%m-%d %H:%M}",
                "who": edit.by or edit.get_way_display(),
            }
            yield Fault(read[BY_NAME[change.table]].address(change.row, change.field), message % values)


def _sheet_of(grid: Grid, before: Sheets, read: Read) -> Sheet | None:
    if not (header := header_of(grid)):
        if grid.delimiter:
            raise SpreadsheetError(Fault(grid.name, _("No table has this header. Start from an export.")))
        return None
    if twin := read.get(header.table):
        message = _("The table %(table)s is already in “%(sheet)s”. Keep one of the two.")
        names = {"table": header.table.table_name(), "sheet": twin.grid.name}
        raise SpreadsheetError(Fault(grid.name, message % names))
    return Sheet(grid, header, before[header.table])


def _changed(sheets: Sheets, changes: list[Change]) -> Sheets:
    cells = {table: {row.natural_key(): row.cells() for row in rows} for table, rows in sheets.items()}
    for change in changes:
        rows = cells[BY_NAME[change.table]]
        if change.field:
            rows[change.row][change.field] = change.after
        elif is_removal(change):
            del rows[change.row]
        else:
            rows[change.row] = change.after
    return {table: [table.of(key, row) for key, row in rows.items()] for table, rows in cells.items()}


def _dangling(sheets: Sheets, read: Read) -> Iterator[Fault]:
    references = (
        (table, field, target)
        for table in TABLES
        for field in table._meta.concrete_fields
        for target in TABLES
        if isinstance(field, models.ForeignKey) and field.related_model is target
    )
    for table, field, target in references:
        known = {row.cell(field.target_field.name) for row in sheets[target]} | {None}
        for row in sheets[table]:
            if (value := row.cell(field.name)) in known:
                continue
            names = {"id": quoted(value), "target": target.table_name(), "table": table.table_name()}
            if table in read:
                message = _("%(id)s is not a row of %(target)s.")
                yield Fault(read[table].address(row.natural_key(), field.name), message % names)
            else:
                message = _("%(id)s is missing, but %(table)s uses it. Put it back, or import both tables.")
                yield Fault(read[target].grid.name, message % names)


def _skipped_level(sheets: Sheets, read: Read) -> Iterator[Fault]:
    """The engine gets only a list, in which the later levels would move up unnoticed."""
    for level, key in enumerate(sorted(row.natural_key() for row in sheets[Level]), 1):
        if Level in read and key != (level,):
            message = _("Levels count up from 1, so this should be %(level)s.") % {"level": level}
            yield Fault(read[Level].address(key), message)
            return
