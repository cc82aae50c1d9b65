"""Changes and problems, laid out for the balance admin's templates."""

from collections.abc import Iterable
from typing import NamedTuple

from django import template

from matches.balance import draft, findings, labels, links
from matches.balance.changes import Change, cell_changes
from matches.balance.conflicts import ConflictText, worded
from matches.balance.merging import Decisions, Difference
from matches.balance.tables import BY_NAME, Sheets

register = template.Library()
register.simple_tag(draft.problem_place)


class ChangedCell(NamedTuple):
    field: str
    before: str
    after: str


class ChangedRow(NamedTuple):
    label: str
    added: bool
    removed: bool
    cells: list[ChangedCell]


@register.simple_tag
def changed_rows(changes: Iterable[Change], sheets: Sheets | None = None) -> list[ChangedRow]:
    # The history outlives tables and columns that an upgrade drops.
    changes = [change for change in changes if change.table in BY_NAME]
    names = {table: list(rows) for table, rows in (sheets or draft.read()).items()}
    for change in changes:
        if change.field is None:
            table, cells = BY_NAME[change.table], change.after or change.before
            named = {name: cells[name] for name in ("name_ko", "name_en") if name in cells}
            names[table].append(table.of(change.row, named))
    rows: dict[object, ChangedRow] = {}
    for change in changes:
        whole, label = change.field is None, labels.row_label(change.table, change.row, names)
        row = ChangedRow(label, whole and change.before is None, whole and change.after is None, [])
        rows.setdefault((change.table, *change.row), row).cells.extend(_cells(change, names))
    return list(rows.values())


@register.simple_tag
def conflict_lines(
    conflicts: Iterable[Difference], decisions: Decisions | None, sheets: Sheets | None = None
) -> list[tuple[ConflictText, str | None]]:
    return [(worded(each, sheets), (decisions or {}).get(each.id)) for each in conflicts]


@register.filter
def sentence(problem: draft.Problem) -> str:
    return findings.sentence(problem.finding)


def _cells(change: Change, sheets: Sheets) -> list[ChangedCell]:
    table = change.table
    return [
        ChangedCell(
            labels.field_label(table, cell.field),
            *(
                labels.value_text(table, change.row, cell.field, value, sheets)
                for value in (cell.before, cell.after)
            ),
        )
        for cell in cell_changes(change)
        if cell.field
    ]


@register.filter
def edit_url(problem: draft.Problem) -> str:
    if problem.table is None:
        return ""
    if problem.row is None:
        return links.table_url(problem.table)
    return links.form_url(problem.table, problem.row.natural_key(), problem.field)
