"""Learning from one's mistakes: each error is set again. The address holds all of the walk's progress."""

from django.http import QueryDict
from django.utils.http import urlencode
from django.utils.translation import get_language

import engine
from engine import Patch, Report
from engine.coach import Step, TurnReview, retrace, retries, retry
from matches.coach.findings import judged
from matches.coach.positions import position, sketch
from matches.coach.reading import Reading
from matches.core import records
from matches.screen.board import Board
from matches.screen.menu import menu
from matches.screen.pieces import Parts

_OUTCOMES = ("found", "shown", "skipped")


class Walk:
    """`done` in the query has how each error so far ended, `choice` is a try, and `answer` gives up."""

    def __init__(self, reading: Reading, query: QueryDict) -> None:
        self._reading, self._query = reading, query
        self._errors = retries(reading.turns, reading.side)
        self._done = [each for each in query.get("done", "").split(",") if each in _OUTCOMES]
        self._board = Board(reading.setup, reading.side, get_language())

    @property
    def is_over(self) -> bool:
        return len(self._done) >= len(self._errors)

    def summary(self) -> dict[str, object]:
        ended = list(zip(self._errors, self._done, strict=False))
        return {
            "errors": [judged(self._reading, turn) | {"outcome": outcome} for turn, outcome in ended],
            "found": sum(outcome == "found" for _, outcome in ended),
        }

    def step(self) -> dict[str, object] | None:
        """None if today's rules no longer follow the turn."""
        turn = self._errors[len(self._done)]
        return self._reading.played(turn.turn, lambda step, patch: self._step(turn, step, patch))

    def _step(self, turn: TurnReview, step: Step, patch: Patch) -> dict[str, object]:
        reading, board, side = self._reading, self._board, self._reading.side
        review, state = turn.side(side), retrace(step, patch).before
        view = engine.view(state, side)
        offered, before = engine.choices(view, side), position(board, state, self._report_before(turn))
        context: dict[str, object] = {
            "error": judged(reading, turn),
            "place": len(self._done) + 1,
            "count": len(self._errors),
            "done": ",".join(self._done),
            "here": self._address(),
            "names": [reading.name, reading.other.name],
        } | {f"when_{outcome}": self._address(outcome) for outcome in _OUTCOMES}
        counter: Parts = {"turn": board.counter(turn.turn, turn.turn)}
        is_answer = "answer" in self._query
        choice = review.better if is_answer else self._query.get("choice")
        if not choice or choice not in offered:
            situation = board.situation(board.narrator.situation(engine.frame(view), list(offered)))
            parts = {**before, **counter, **menu(board.language, view, side, offered), "situation": situation}
            return context | {"state": "asking", "task": reading.coach.task(review), "parts": parts}
        tried = retry(step, patch, side, review, choice)
        return context | {
            "state": "shown" if is_answer else "found" if tried.sound else "failed",
            "parts": position(board, tried.turn.after, tried.turn.report) | counter,
            "lane_before": before["lane_update"],
            "sketch": sketch(tried.turn, side),
            "outcome": engine.result(tried.turn, side),
            "tried": choice,
            "choice": reading.coach.choice_name(review, choice),
            "reply": reading.coach.reply_name(review, tried.reply),
            "why": reading.coach.retry(review, tried),
        }

    def _report_before(self, turn: TurnReview) -> Report:
        return next(records.read(self._reading.setup.match.pk, turn.turn - 1, turn.turn - 1)).report

    def _address(self, *outcome: str) -> str:
        return "?" + urlencode({"as": self._reading.side, "done": ",".join([*self._done, *outcome])})
