"""The modifiers that a search found, as a change to the draft."""

from typing import NamedTuple

from accounts.models import User
from engine.lab import Figure
from matches.balance import draft
from matches.balance.keyed import Rows, as_sheets, rows_of
from matches.balance.labels import number_text
from matches.balance.merging import Decisions, Merge, merge
from matches.balance.models import Edit, Simulation
from matches.balance.published import stored_sheets
from matches.balance.simulation.charts import Row, row_of
from matches.balance.tables import Sheets
from matches.balance.tables.by_format import Modifier
from matches.balance.tables.champions import Champion


def offered(run: Simulation, sheets: Sheets) -> Merge:
    """It is measured from the draft that was searched, so edits made since are kept or asked about."""
    searched = rows_of(stored_sheets(run.draft))
    found: Rows = {
        (Modifier, (champion, run.format)): cells
        for champion, cells in run.modifiers.items()
        if cells != _cells(searched, champion, run)
    }
    return merge(base=searched, draft=rows_of(sheets), incoming=searched | found)


def accept(run: Simulation, decisions: Decisions, *, by: User | None) -> bool:
    """Return False, and change nothing, while a conflict is not decided."""
    with draft.editing(by, Edit.Way.SEARCH) as sheets:
        both = offered(run, sheets)
        if both.undecided(decisions):
            return False
        draft.overwrite(as_sheets(both.whole_result(decisions)))
    return True


class Line(NamedTuple):
    """`shares` are pairs of before and after: the damage dealt, and the damage taken."""

    champion: str
    shares: list[tuple[str, ...]]
    won: Row | None


def lines(run: Simulation, figures: list[Figure]) -> list[Line]:
    sheets, found = stored_sheets(run.draft), []
    searched = rows_of({Modifier: sheets[Modifier]})
    won = {each.subject[0]: row_of(each, 1) for each in figures if each.group == "champion"}
    for champion in sheets[Champion]:
        key = champion.cell("key")
        sides = _cells(searched, key, run), run.modifiers[key]
        shares = [
            tuple(number_text(side[name], "share") for side in sides) for name in Modifier.value_fields()
        ]
        found.append(Line(str(champion), shares, won.get(key)))
    return found


def _cells(rows: Rows, champion: str, run: Simulation) -> dict[str, float]:
    key = champion, run.format
    return rows.get((Modifier, key)) or Modifier.of(key, {}).cells()
