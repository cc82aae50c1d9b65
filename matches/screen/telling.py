"""One viewer's telling of a match. The narrator remembers, so it is given every turn once, in order."""

from collections.abc import Iterable

from django.utils import translation
from django.utils.translation import gettext
from msgspec.structs import replace

import engine
from engine import Frame, Report, Side
from matches.core import records, series
from matches.core.setup import MatchSetup
from matches.core.state import Ending, MatchState
from matches.screen.calls import called_bluffer, with_calls
from matches.story import Narrator, Standing, Told

_LAST_SHOWN = 2  # The latest turn, and the `earlier` one.


class Telling:
    """`earlier` is the text of the turn before the latest."""

    def __init__(self, setup: MatchSetup, narrator: Narrator) -> None:
        self._setup, self._narrator = setup, narrator
        needed = series.wins_needed(setup.match) if setup.match.best_of > 1 else None
        self._standing = Standing({side: seat.series_wins for side, seat in setup.seats.items()}, needed)
        self._turn = 0
        self._latest: Told | None = None
        self.earlier = ""

    def opening(self, frame: Frame) -> Told:
        return self._narrator.opening(frame, self._standing)

    def missed(self, turn: int) -> range:
        """The turns that must be read from the database before `turn` can be told."""
        return range(self._turn + 1, turn)

    def read(self, missed: range) -> list[records.Record]:
        return list(records.read(self._setup.match.pk, missed[0], missed[-1])) if missed else []

    def catch_up(self, missed: range, stored: Iterable[records.Record]) -> None:
        """Another socket that shares this telling may have caught up while these were being read."""
        played = (each for each in stored if not records.is_opening(each.report))
        new = [each for each in played if each.frame.turn > self._turn]
        for record in new[:-_LAST_SHOWN]:
            self._narrator.pass_over(*self._as_witnessed(record))
        for record in new[-_LAST_SHOWN:]:
            self.tell(record, record.frame)
        self._turn = max(self._turn, missed.stop - 1)

    def tell(self, played: records.Record | MatchState, frame: Frame) -> Told:
        """Tell the turn that led to `frame` as this viewer witnessed it. Asking again changes nothing."""
        if self._latest is None or frame.turn != self._turn:
            narrator, report = self._narrator, self.witnessed(played.report, frame)
            told = narrator.tell(report, frame, called_bluffer(played.calls, narrator.side))
            self.earlier = self._latest.text if self._latest else ""
            self._turn, self._latest = frame.turn, self._annotated(told, report, played)
        return self._latest

    def revealed(self, record: records.Record) -> Told:
        """As `tell`, with the choices and figures that were hidden at the time."""
        told = self.tell(record, record.frame)
        if not record.report.unseen:
            return told
        whole = self._narrator.revealed(told, record.report, record.frame)
        return self._annotated(whole, record.report, record)

    def witnessed(self, report: Report, frame: Frame) -> Report:
        """The turn that ends a match hides nothing."""
        narrator = self._narrator
        return report if frame.winner or narrator.sees_all else engine.witnessed(report, narrator.side)

    def recap(self, ending: Ending, frame: Frame, untold: Iterable[records.Record] = ()) -> list[str]:
        """Every turn must have been told but the last, `untold` ones, which cannot be told afterwards."""
        for each in untold:
            self._narrator.remember(*self._as_witnessed(each))
        return self._narrator.recap(ending.winner, ending.reason, frame, self._standing)

    def _as_witnessed(self, record: records.Record) -> tuple[Report, Frame, Side | None]:
        bluffer = called_bluffer(record.calls, self._narrator.side)
        return self.witnessed(record.report, record.frame), record.frame, bluffer

    def _annotated(self, told: Told, report: Report, played: records.Record | MatchState) -> Told:
        language, side = self._narrator.language, self._narrator.side
        if played.late:
            told = _with_timeouts(language, told, [each for each in played.late if report.choice(each)])
        return with_calls(self._setup, side, language, told, played.calls)


def _with_timeouts(language: str, told: Told, late: list[Side]) -> Told:
    with translation.override(language):
        marked = {side: gettext("%(choice)s (timed out)") % {"choice": told.chose[side]} for side in late}
    return replace(told, chose=told.chose | marked)
