"""The draft: reading it whole, checking it, and the one way to change it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256

import msgspec
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext

import engine
from accounts.guests import ensure_player
from accounts.models import User
from accounts.rows import every
from matches.balance.changes import changes_between
from matches.balance.labels import field_label, number_text, owner_of, row_label, unit_of
from matches.balance.models import Draft, Edit
from matches.balance.tables import TABLES, Locator, Sheets, document_of, sheets_of
from matches.balance.tables.by_format import Build
from matches.balance.tables.row import Row
from matches.core.patches import current_patch, pin

_ABOUT_ANOTHER_ITEM = {"item_outclassed", "over_carry_limit", "not_a_starter", "build_cut", "climb_only"}
# The values of a finding that are in the unit of its cell.
_SIZES = {
    "too_large": ["most"],
    "too_small": ["least"],
    "not_above": ["least"],
    "unmarked_penalty": ["value"],
    "penalties_too_deep": ["value", "least"],
}


@dataclass(frozen=True)
class Problem:
    finding: engine.Finding
    table: type[Row] | None
    row: Row | None
    field: str | None


@dataclass(frozen=True)
class Content:
    """A cache key for the tables: two are equal when their cells are."""

    fingerprint: str
    sheets: Sheets = field(compare=False)


@dataclass(frozen=True)
class Checked:
    """There is no `patch` while there are errors."""

    content: Content
    patch: engine.Patch | None
    errors: list[Problem]
    warnings: list[Problem]

    @property
    def sheets(self) -> Sheets:
        return self.content.sheets


@contextmanager
def locked() -> Iterator[Draft]:
    """Lock the draft. The first use fills it from the live patch."""
    with transaction.atomic():
        draft, is_new = Draft.objects.select_for_update().get_or_create(pk=1)
        if is_new:
            draft.shipped = pin(engine.shipped_patch())
            draft.save()
            overwrite(sheets_of(current_patch().balance))
        yield draft


def read() -> Sheets:
    with locked():
        return _rows()


def fingerprint(sheets: Sheets) -> str:
    """Return a digest for forms to carry, so that nobody overwrites or publishes unseen changes."""
    rows = [[(row.natural_key(), row.cells()) for row in rows] for rows in sheets.values()]
    return sha256(msgspec.json.encode(rows)).hexdigest()[:16]


def check(sheets: Sheets | None = None) -> Checked:
    """Check the draft, or tables that might replace it."""
    sheets = read() if sheets is None else sheets
    patch, findings = _verdict(content := Content(fingerprint(sheets), sheets))
    problems = located(findings, sheets)
    errors, warnings = (
        [problem for problem in problems if problem.finding.severity == severity]
        for severity in ("error", "warning")
    )
    return Checked(content, patch, errors, warnings)


def located(findings: Sequence[engine.Finding], sheets: Sheets) -> list[Problem]:
    if not findings:
        return []
    locator, problems = Locator(sheets), []
    for finding in findings:
        (table, row, column), values = locator.locate(finding.place), dict(finding.values)
        if finding.code in _ABOUT_ANOTHER_ITEM:
            values["name"] = str(locator.locate(("items", str(values["name"])))[1])
        is_level = column == "by_level" and finding.place[-1] != 1
        if row and column and not is_level and unit_of(type(row), row.natural_key(), column) == "share":
            values |= {name: number_text(values[name], "share") for name in _SIZES.get(finding.code, ())}
        problems.append(Problem(msgspec.structs.replace(finding, values=values), table, row, column))
    return problems


def problem_place(problem: Problem, sheets: Sheets | None = None) -> str:
    if problem.table is None:
        return gettext("The whole draft")
    if problem.row is None:
        return str(problem.table._meta.verbose_name_plural)
    is_part = owner_of(problem.table) is not None
    row = row_label(problem.table, problem.row.natural_key(), sheets) if is_part else str(problem.row)
    return f"{row} · {field_label(problem.table, problem.field)}" if problem.field else row


@contextmanager
def editing(by: User | None, way: Edit.Way) -> Iterator[Sheets]:
    """Yield the current draft, and record the block's changes in the history."""
    with locked():
        before = _rows()
        yield before
        if changes := changes_between(before, _rows()):
            Edit.objects.create(by=by, way=way, changes=msgspec.to_builtins(changes))


@contextmanager
def editing_if_posted(request: HttpRequest, way: Edit.Way) -> Iterator[Sheets]:
    """For a page that first shows what its form would change."""
    if request.method == "POST":
        with editing(ensure_player(request), way) as sheets:
            yield sheets
    else:
        with locked():
            yield _rows()


def overwrite(sheets: Sheets) -> None:
    """Make the draft equal to these tables, within `editing`. Rows that stay keep their order."""
    stored = _rows()
    if [row.natural_key() for row in stored[Build]] != [row.natural_key() for row in sheets[Build]]:
        # The first build is the default, so one that comes back must take its old place.
        Build.objects.all().delete()
        stored[Build] = []
    for table in TABLES:
        old, new = {row.natural_key(): row for row in stored[table]}, []
        for row in sheets[table]:
            copy, kept = table.of(row.natural_key(), row.cells()), old.pop(row.natural_key(), None)
            if kept is None:
                new.append(copy)
            elif kept.cells() != row.cells():
                copy.pk = kept.pk
                copy.save()
        table._default_manager.bulk_create(new)
        stored[table] = list(old.values())
    for table in reversed(TABLES):
        if gone := [row.pk for row in stored[table]]:
            table._default_manager.filter(pk__in=gone).delete()


@lru_cache(maxsize=4)
def _verdict(content: Content) -> tuple[engine.Patch | None, Sequence[engine.Finding]]:
    checked = engine.check_balance(document_of(content.sheets))
    return checked.patch, checked.findings


def _rows() -> Sheets:
    return {table: every(table) for table in TABLES}
