"""What an upload would change in the draft, and making that change."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from hashlib import sha256

from django.db import models
from django.utils.translation import gettext as _

from accounts.models import User
from matches.balance import draft
from matches.balance.changes import Change, changes_between
from matches.balance.findings import sentence
from matches.balance.keyed import Address, as_sheets, rows_of, unpacked
from matches.balance.merging import Decisions, Difference, Merge, merge
from matches.balance.models import Edit
from matches.balance.spreadsheets.grid import MAX_FAULTS, Fault, SpreadsheetError, quoted
from matches.balance.spreadsheets.history import History
from matches.balance.spreadsheets.sheet import Addresses
from matches.balance.spreadsheets.upload import Upload
from matches.balance.tables import BY_NAME, TABLES, Sheets
from matches.balance.tables.lane import Level
from matches.balance.tables.row import Row

Read = dict[type[Row], Addresses]


@dataclass(frozen=True)
class Preview:
    """`missing` are the rows that the file lacks, and `kept` the draft's changes since the file's export.

    `seen` is a digest of all that the file could overwrite, however the conflicts are decided.
    """

    seen: str
    read: Read
    before: Sheets
    after: Sheets
    changes: list[Change]
    conflicts: list[Difference]
    undecided: list[Difference]
    missing: list[Difference]
    kept: int
    errors: list[Fault]
    warnings: list[Fault]

    @property
    def rows(self) -> Sheets:
        """The rows after the import and then those before it, so that every change can be named."""
        return {table: self.after[table] + self.before[table] for table in TABLES}


def preview(upload: Upload, *, by: User | None, removes: bool = False, decisions: Decisions) -> Preview:
    """Changes nothing. Raises SpreadsheetError, with every problem found, if a cell could not be read."""
    before, read = draft.read(), {BY_NAME[name]: sent.addresses for name, sent in upload.tables.items()}
    history = History(by)
    keeping, removing = (_merge(upload, before, history, removes=each) for each in (False, True))
    news = [each for each in removing.differences + keeping.differences if each.base != each.incoming]
    both = removing if removes else keeping
    after, undecided = as_sheets(both.result(decisions)), both.undecided(decisions)
    changes = changes_between(before, after)
    errors, warnings = (
        [] if undecided else [*_dangling(after, read), *_skipped_level(after, read)],
        list[Fault](),
    )
    # An open conflict leaves the outcome unknown, and an unread cell leaves a new row incomplete.
    if not (errors or undecided or (upload.faults and any(change.field is None for change in changes))):
        errors, warnings = _checked(before, after, read)
    if upload.faults:
        raise SpreadsheetError(*upload.faults, *errors)
    return Preview(
        seen=sha256("".join(each.id for each in news).encode()).hexdigest()[:16],
        read=read,
        before=before,
        after=after,
        changes=changes,
        conflicts=both.conflicts,
        undecided=undecided,
        missing=[each for each in news if each.address not in removing.incoming],
        kept=sum(each.base == each.incoming for each in removing.differences),
        errors=errors,
        warnings=upload.skipped + warnings,
    )


def apply(
    upload: Upload, *, by: User | None, removes: bool = False, decisions: Decisions, seen: str
) -> tuple[Preview, bool]:
    """Return the preview and whether it was applied. Errors, open conflicts or a stale `seen` stop it."""
    with draft.editing(by, Edit.Way.IMPORT):
        outcome = preview(upload, by=by, removes=removes, decisions=decisions)
        if applies := not (outcome.errors or outcome.undecided) and seen == outcome.seen:
            draft.overwrite(outcome.after)
            upload.remember(by, removes=removes)
    return outcome, applies


def _merge(upload: Upload, sheets: Sheets, history: History, *, removes: bool) -> Merge:
    drafted = rows_of(sheets)
    base = {at: cells for sent in upload.tables.values() for at, cells in unpacked(sent.base).items()}
    incoming = {at: cells for sent in upload.tables.values() for at, cells in unpacked(sent.rows).items()}

    def is_left_alone(address: Address) -> bool:
        return address not in incoming and not (removes and address[0].table_name() in upload.tables)

    untouched = {at: cells for at, cells in drafted.items() if is_left_alone(at)}
    base = {at: cells for at, cells in base.items() if not is_left_alone(at)} | untouched
    both = merge(base=base, draft=drafted, incoming=incoming | untouched)
    if upload.overwrites:
        return both
    rebased = [
        history.rebased(each, upload.tables[each.address[0].table_name()]) for each in both.differences
    ]
    return replace(both, differences=rebased)


def _checked(before: Sheets, after: Sheets, read: Read) -> tuple[list[Fault], list[Fault]]:
    """Return errors and warnings. An error that the draft already had is only a warning."""
    checked = draft.check(after)
    old = [problem.finding for problem in draft.check(before).errors] if checked.errors else []
    errors = [problem for problem in checked.errors if problem.finding not in old]
    warnings = checked.warnings + [problem for problem in checked.errors if problem.finding in old]
    refusals, notes = (
        [fault_of(each, read) for each in found[: MAX_FAULTS + 1]] for found in (errors, warnings)
    )
    return refusals, notes


def fault_of(problem: draft.Problem, read: Read) -> Fault:
    """Locate a problem at its cell if that was imported, and otherwise by table, row and column."""
    key, text = problem.row.natural_key() if problem.row else None, sentence(problem.finding)
    if problem.table is None:
        return Fault("", text)
    if (sheet := read.get(problem.table)) and (key is None or sheet.has(key)):
        index = problem.finding.place[-1] if problem.field else None
        return Fault(sheet.of(key, problem.field, index + 1 if isinstance(index, int) else 0), text)
    return Fault(path_of(problem.table.table_name(), *key or (), problem.field), text)


def path_of(*parts: object) -> str:
    return " / ".join(str(part) for part in parts if part is not None)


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
            if table in read and (read[table].has(row.natural_key()) or target not in read):
                message = _("%(id)s is not a row of %(target)s.")
                yield Fault(read[table].of(row.natural_key(), field.name), message % names)
            else:
                message = _("%(id)s is missing, but %(table)s uses it. Put it back, or import both tables.")
                yield Fault(read[target].sheet, message % names)


def _skipped_level(sheets: Sheets, read: Read) -> Iterator[Fault]:
    """Find a gap in the levels. The engine gets a plain list, where later levels would just move up."""
    for level, key in enumerate(sorted(row.natural_key() for row in sheets[Level]), 1):
        if Level in read and key != (level,):
            message = _("Levels count up from 1, so this should be %(level)s.") % {"level": level}
            yield Fault(read[Level].of(key), message)
            return
