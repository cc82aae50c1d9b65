"""The log: a line for each turn, with a run of "keep farming" folded into one."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from django.utils.safestring import SafeString

from engine import OPPONENT, Report, Side
from engine.model.events import LastHit
from matches.core import records
from matches.screen.fragments import fill_template, joined
from matches.screen.telling import Telling
from matches.story import Narrator, Note, Told

# A turn, its telling, and the sides that kept farming through it.
Entry = tuple[Report, Told, tuple[Side, ...]]


@dataclass
class _Fold:
    first_turn: int
    turns: int = 0
    cs: int = 0
    rows: list[str] = field(default_factory=list)


def chips(language: str, notes: list[Note], left: Side) -> SafeString:
    return SafeString(
        " ".join([_note(language, "me" if each.side == left else "foe", each.text) for each in notes])
    )


@lru_cache(maxsize=1024)
def _note(language: str, seat: str, text: str) -> SafeString:
    return fill_template(language, "parts/log.html#note", seat=seat, text=text)


class Log:
    def __init__(self, narrator: Narrator, side: Side | None) -> None:
        self._narrator, self._side, self._left = narrator, side, narrator.left
        self._language = narrator.language
        self._fold: _Fold | None = None

    def restart(self) -> None:
        self._fold = None

    def extend(self, report: Report, told: Told, folded: tuple[Side, ...]) -> SafeString:
        """The fragments that add one turn to the log on the page."""
        row = self._row(report, told)
        if fold := self._count(report, folded):
            if fold.turns > 1:
                return self._folded("parts/log.html#extend-fold", fold, row)
            row = self._folded("parts/log.html#fold", fold, row)
        return fill_template(self._language, "parts/log.html#append", html=row)

    def past(self, telling: Telling, stored: Iterable[records.Record], *, finished: bool) -> SafeString:
        """Draw the stored turns in the words that were told. A finished match's hidden choices are shown."""
        return self.listing(
            (
                each.report,
                telling.revealed(each) if finished else telling.tell(each, each.frame),
                each.folded,
            )
            for each in stored
            if not records.is_opening(each.report)
        )

    def listing(self, turns: Iterable[Entry]) -> SafeString:
        entries: list[str | _Fold] = []
        for report, told, folded in turns:
            row = self._row(report, told)
            if fold := self._count(report, folded):
                fold.rows.append(row)
            if not fold or fold.turns == 1:
                entries.append(fold or row)
        return SafeString(
            "".join(entry if isinstance(entry, str) else self._closed(entry) for entry in entries)
        )

    def _closed(self, fold: _Fold) -> SafeString:
        return self._folded("parts/log.html#fold", fold, joined(fold.rows))

    def _folded(self, template: str, fold: _Fold, rows: SafeString) -> SafeString:
        summary = self._narrator.fold(fold.turns, fold.cs)
        return fill_template(self._language, template, first_turn=fold.first_turn, summary=summary, rows=rows)

    def _count(self, report: Report, folded: tuple[Side, ...]) -> _Fold | None:
        if self._side not in folded:
            self._fold = None
            return None
        fold = self._fold = self._fold or _Fold(report.turn)
        fold.turns += 1
        fold.cs += sum(
            each.count for each in report.events if isinstance(each, LastHit) and each.by == self._side
        )
        return fold

    def _row(self, report: Report, told: Told) -> SafeString:
        language, left = self._language, self._left
        return fill_template(
            language,
            "parts/log.html#row",
            turn=report.turn,
            mine=told.chose[left],
            theirs=told.chose[OPPONENT[left]],
            tone=told.tone,
            text=told.text,
            notes=chips(language, told.notes, left),
        )
