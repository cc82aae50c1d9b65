"""The log: a line for each turn, with a run of "keep farming" folded into one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from django.utils import translation
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from msgspec.structs import replace

import engine
from engine import OPPONENT, Report, Side
from engine.model.events import LastHit
from matches.core import records
from matches.core.setup import MatchSetup
from matches.screen.calls import with_calls
from matches.screen.fragments import fill_template, joined
from matches.story import Narrator, Told

# A turn, its telling, and the sides that kept farming through it.
Entry = tuple[Report, Told, tuple[Side, ...]]


@dataclass
class _Fold:
    first_turn: int
    turns: int = 0
    cs: int = 0
    rows: list[str] = field(default_factory=list)


def with_timeouts(language: str, told: Told, late: tuple[Side, ...]) -> Told:
    if not late:
        return told
    with translation.override(language):
        marked = {side: gettext("%(choice)s (timed out)") % {"choice": told.chose[side]} for side in late}
    return replace(told, chose=told.chose | marked)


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

    def past(self, setup: MatchSetup, last: int | None = None, *, finished: bool) -> SafeString:
        """Draw the stored turns. Those of a running match show only what this viewer saw."""
        return self.listing(self._stored(setup, last, finished=finished))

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

    def _stored(self, setup: MatchSetup, last: int | None, *, finished: bool) -> Iterator[Entry]:
        for record in records.read(setup.match.pk, last=last):
            report, frame = record.report, record.frame
            if records.is_opening(report):
                continue
            if not finished:
                report = engine.witnessed(report, self._side)
                frame = engine.frame(
                    engine.view(engine.load_state(bytes(record.state), setup.patch), self._side)
                )
            told = with_timeouts(self._language, self._narrator.tell(report, frame), record.late)
            yield report, with_calls(setup, self._side, self._language, told, record.calls), record.folded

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
        notes = [_note(language, "me" if note.side == left else "foe", note.text) for note in told.notes]
        return fill_template(
            language,
            "parts/log.html#row",
            turn=report.turn,
            mine=told.chose[left],
            theirs=told.chose[OPPONENT[left]],
            tone=told.tone,
            text=told.text,
            notes=SafeString(" ".join(notes)),
        )
