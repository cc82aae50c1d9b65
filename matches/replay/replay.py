"""A finished match from one perspective, as the fragments of the match screen for each of its turns."""

from collections.abc import Callable
from itertools import islice

from django.utils.safestring import SafeString
from django.utils.translation import gettext

from engine import BLUE, OPPONENT, Side, SideFrame
from matches.core import records
from matches.core.setup import MatchSetup
from matches.replay.graphs import line_graph
from matches.replay.moments import moment_of
from matches.replay.sight import as_seen_by, uncovered
from matches.screen.board import Board
from matches.screen.end import decode_final_state
from matches.screen.fragments import render_template
from matches.screen.log import Log
from matches.screen.pieces import Parts
from matches.story import Told


class Replay:
    """With no `side`, everything is revealed, and `left` is on the left."""

    def __init__(self, setup: MatchSetup, side: Side | None, language: str, left: Side = BLUE) -> None:
        assert setup.match.play
        self.board = board = Board(setup, side, language, sees_all=side is None, left=left)
        final = decode_final_state(setup.match.play)
        self.ending, self.habit_read = final.ending, board.talk.habit_read(final.bets)
        self._seats = {"me": board.left, "foe": OPPONENT[board.left]}
        self._tellings: dict[int, Told] = {}
        self._reached = -1
        stored = records.read(setup.match.pk)
        self._records = list(as_seen_by(side, stored) if side else stored)
        self._talk: list[Parts] = []
        self._talking = board.talk.replayed(self._records, self.ending)
        self._moments = {each.frame.turn: moment_of(each.report, each.frame) for each in self._records}
        self.first, self.last = self._records[0].frame.turn, self._records[-1].frame.turn

    def parts(self, turn: int) -> Parts:
        board, record = self.board, self.record(turn)
        report, frame = record.report, record.frame
        drawn = frame if board.side and not frame.winner else uncovered(frame, self._seats["foe"])
        self._talk += islice(self._talking, max(turn - self.first + 1 - len(self._talk), 0))
        return (
            board.status(drawn)
            | board.story(self.told(turn))
            | self._talk[turn - self.first]
            | {
                "turn": board.counter(turn + 1, turn),
                "situation": self._caption(record),
                "lane_update": board.lane(drawn, report),
            }
        )

    def overview(self) -> Parts:
        """The fragments that are the same at every turn."""
        measures: dict[str, Callable[[SideFrame], int]] = {
            gettext("Health"): lambda side: side.shown_hp,
            "CS": lambda side: side.cs,
            gettext("Gold"): lambda side: side.shown_gold,
        }
        seats = {side: seat for seat, side in self._seats.items()}
        marks = [
            {
                "turn": turn,
                "name": moment.name,
                "seat": seats[moment.side] if moment.side else "",
                "percent": round(100 * (turn - self.first) / max(self.last - self.first, 1), 2),
            }
            for turn, moment in self._moments.items()
            if moment
        ]
        return {
            "recap": render_template(
                "matches/parts/story.html#recap",
                recap=" ".join(self.recap()),
                code=self.board.setup.match.code,
            ),
            "marks": render_template("replay/parts.html#marks", marks=marks),
            "graphs": render_template(
                "replay/parts.html#graphs",
                graphs=[self._graph(name, measure) for name, measure in measures.items()],
                names=[self.board.names[side] for side in self._seats.values()],
            ),
        }

    def reel(self) -> dict[str, object]:
        """Everything that the page needs to seek by itself. Each turn has only the fragments that changed."""
        shown: Parts = {}
        changes = []
        for turn in range(self.first, self.last + 1):
            parts = self.parts(turn)
            changes.append({name: str(part) for name, part in parts.items() if shown.get(name) != part})
            shown = parts
        played = self._records[1:]
        log = Log(self.board.narrator, self.board.side)
        return {
            "side": self.board.left,
            "names": [self.board.names[side] for side in self._seats.values()],
            "changes": changes,
            "quiet": [
                turn
                for turn in range(self.first + 1, self.last + 1)
                if self.told(turn).tone == "quiet" and not self._moments[turn]
            ],
            "overview": self.overview(),
            "log": log.listing((each.report, self.told(each.frame.turn), each.folded) for each in played),
        }

    def record(self, turn: int) -> records.Record:
        return self._records[turn - self.first]

    def told(self, turn: int) -> Told:
        """A wording depends on earlier ones, so turns are first asked for in order, and before the recap."""
        if turn not in self._tellings:
            assert turn > self._reached, "This turn has been passed over."
            board, record = self.board, self.record(turn)
            if turn == self.first:
                self._tellings[turn] = board.opening(record.frame)
            else:
                board.telling.catch_up(range(turn), self._unreached(turn))
                self._tellings[turn] = board.telling.tell(record, record.frame)
            self._reached = turn
        return self._tellings[turn]

    def recap(self) -> list[str]:
        untold, self._reached = self._unreached(self.last + 1), self.last
        return self.board.telling.recap(self.ending, self.record(self.last).frame, untold)

    def _unreached(self, before: int) -> list[records.Record]:
        return self._records[max(self._reached + 1 - self.first, 1) : before - self.first]

    def _caption(self, record: records.Record) -> SafeString:
        board, frame = self.board, record.frame
        if frame.turn == self.last:
            words = board.narrator.ending(self.ending.winner, self.ending.reason, frame)
            return board.situation(words.text, words.headline)
        moment = self._moments[frame.turn]
        lead = moment.name if moment else ""
        if record.offered is None:
            return board.situation("", lead)
        offered = record.offered[board.side] if board.side else []
        if board.side == BLUE and (fight := board.setup.fight):
            offered = fight.allowed(offered)
        return board.outlook(frame, offered, is_idle=board.side in record.idle, lead=lead)

    def _graph(self, name: str, measure: Callable[[SideFrame], int]) -> tuple[str, int, SafeString]:
        lines = {
            seat: [(each.frame.turn, measure(each.frame.side(side))) for each in self._records]
            for seat, side in reversed(self._seats.items())
        }
        top = max(value for points in lines.values() for _turn, value in points)
        return name, top, line_graph(lines, label=name, top=top)
