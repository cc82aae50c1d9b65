"""A finished match from one perspective, as the fragments of the match screen for each of its turns."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext

from engine import BLUE, OPPONENT, SIDES, Frame, Report, Side, SideFrame
from matches.core import records
from matches.core.setup import MatchSetup
from matches.replay.graphs import line_graph
from matches.replay.moments import Moment, moment_of
from matches.replay.sight import as_seen_by, uncovered
from matches.screen.board import Board
from matches.screen.end import decode_final_state
from matches.screen.fragments import render_template
from matches.screen.log import Log
from matches.screen.pieces import Parts
from matches.story import Told


class Position(NamedTuple):
    report: Report
    frame: Frame
    folded: tuple[Side, ...]
    late: tuple[Side, ...]
    moment: Moment | None


class Replay:
    """With no `side`, everything is revealed, and `left` is on the left."""

    def __init__(self, setup: MatchSetup, side: Side | None, language: str, left: Side = BLUE) -> None:
        assert setup.match.play
        self.board = board = Board(setup, side, language, sees_all=side is None, left=left)
        self.ending = decode_final_state(setup.match.play).ending
        self._seats = {"me": board.left, "foe": OPPONENT[board.left]}
        self.positions: list[Position] = []
        self._tellings: list[Told] = []
        stored = records.read(setup.match.pk)
        for record in as_seen_by(side, stored) if side else stored:
            report, frame = record.report, record.frame
            self.positions.append(
                Position(report, frame, record.folded, record.late, moment_of(report, frame))
            )
        self.first, self.last = self.positions[0].frame.turn, self.positions[-1].frame.turn

    def parts(self, turn: int) -> Parts:
        board, position = self.board, self.positions[turn - self.first]
        report, frame = position.report, position.frame
        drawn = frame if board.side and not frame.winner else uncovered(frame, self._seats["foe"])
        return (
            board.status(drawn)
            | board.story(self._told(turn), report if turn > self.first else None, frame)
            | {
                "turn": board.counter(turn + 1, turn),
                "situation": self._caption(position),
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
                "turn": each.frame.turn,
                "name": each.moment.name,
                "seat": seats[each.moment.side] if each.moment.side else "",
                "percent": round(100 * (each.frame.turn - self.first) / max(self.last - self.first, 1), 2),
            }
            for each in self.positions
            if each.moment
        ]
        return {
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
        played = self.positions[1:]
        log = Log(self.board.narrator, self.board.side)
        return {
            "side": self.board.left,
            "names": [self.board.names[side] for side in self._seats.values()],
            "changes": changes,
            "quiet": [
                each.frame.turn
                for each in played
                if self._told(each.frame.turn).tone == "quiet" and not each.moment
            ],
            "overview": self.overview(),
            "log": log.listing((each.report, self._told(each.frame.turn), each.folded) for each in played),
        }

    def _told(self, turn: int) -> Told:
        """Tell turns in order, since a wording depends on earlier ones, but only as far as is asked for."""
        for each in self.positions[len(self._tellings) : turn - self.first + 1]:
            report = each.report if self._tellings else None
            self._tellings.append(self.board.tell(report, each.frame, each.late))
        return self._tellings[turn - self.first]

    def _caption(self, position: Position) -> SafeString:
        if position.frame.turn == self.last:
            words = self.board.narrator.ending(self.ending.winner, self.ending.reason, position.frame)
            return self.board.situation(words.text, words.headline)
        return self.board.situation("", position.moment.name if position.moment else "")

    def _graph(self, name: str, measure: Callable[[SideFrame], int]) -> tuple[str, int, SafeString]:
        lines = {
            seat: [(each.frame.turn, measure(each.frame.side(side))) for each in self.positions]
            for seat, side in reversed(self._seats.items())
        }
        top = max(measure(each.frame.side(side)) for each in self.positions for side in SIDES)
        return name, top, line_graph(lines, label=name, top=top)
