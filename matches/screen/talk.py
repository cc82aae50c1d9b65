"""What is said over the lane: calls, and a bot's remarks. A live match and a replay share it."""

from collections.abc import Iterable, Iterator, Sequence

from django.utils.safestring import SafeString

import engine
from engine import OPPONENT, Call, Side
from engine.bots import Bets
from matches import story
from matches.core.records import Record
from matches.core.remarks import Remarks
from matches.core.setup import MatchSetup, first_remarks
from matches.core.state import Ending
from matches.screen.calls import quoted
from matches.screen.fragments import fill_template, render_cached
from matches.screen.names import seat_name
from matches.screen.pieces import Parts

_SILENT = SafeString('<p id="speech" hidden></p>')
_NO_CALLS: Parts = {f"call_{seat}": SafeString(f'<p id="call-{seat}" hidden></p>') for seat in ("me", "foe")}


class Talk:
    """`side` is None for a spectator, who has `left` on the left."""

    def __init__(self, setup: MatchSetup, side: Side | None, language: str, left: Side) -> None:
        self._setup, self._side, self._language, self._left = setup, side, language, left

    def calls(self, calls: Iterable[Call]) -> Parts:
        """A side's later call takes the place of its earlier one."""
        parts = dict(_NO_CALLS)
        for call in engine.heard_calls(calls, self._side):
            seat = "me" if call.by == self._left else "foe"
            quote = quoted(self._setup, self._side, self._language, call)
            parts[f"call_{seat}"] = fill_template(
                self._language, "parts/talk.html#call", seat=seat, quote=quote, judged=call.verdict
            )
        return parts

    def speech(self, remarks: Remarks | None, ending: Ending | None) -> Parts:
        """Only a bot on the right has a bubble."""
        language, seed, right, line = self._language, self._setup.match.code, OPPONENT[self._left], None
        if ending and (character := self._setup.seats[right].character):
            line = story.last_word(language, character, right, ending.winner, seed)
        elif remarks and remarks.side == right:
            line = story.remark(language, remarks, seed)
        return {"speech": render_cached(language, "parts/talk.html#speech", line=line) if line else _SILENT}

    def replayed(self, stored: Sequence[Record], ending: Ending) -> Iterator[Parts]:
        """What was said on each of a finished match's turns."""
        remarks = first_remarks(self._setup.seats)
        for record in stored:
            if remarks and record is not stored[0]:
                remarks = remarks.after(record.report, record.frame, record.calls, record.bet)
            yield self.calls(record.calls) | self.speech(remarks, ending if record is stored[-1] else None)

    def habit_read(self, bets: dict[str, Bets] | None) -> str:
        """It is empty unless a hard bot played and kept its bets, which release 0.1.0 did not."""
        remarks = first_remarks(self._setup.seats)
        if bets is None or remarks is None:
            return ""
        name = seat_name(self._setup.seats[remarks.side])
        champion = self._setup.seats[OPPONENT[remarks.side]].champion
        return story.habit_words(self._language, name, bets, champion, self._setup.readable_patch)
