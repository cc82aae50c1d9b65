"""One turn as a matrix game whose cells are played out only when they are needed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from engine.bots.search.solver import Matrix, equilibrium
from engine.model.lane import BLUE, Side
from engine.model.state import State
from engine.rules.turn import resolve_offered

# For each state, how good it is for that side, from 0 to 1.
Judge = Callable[[Sequence[State], Side], Matrix]

_NEGLIGIBLE = 1e-4


@dataclass(frozen=True)
class Solution:
    mix: Matrix
    reply_mix: Matrix
    value: float


class Tree:
    """The turns played out from one position, and their worth to blue. Both sides' games can share one."""

    def __init__(self, state: State, judge: Judge) -> None:
        self.state, self.judge = state, judge
        self.played: dict[tuple[str, str], tuple[State, float]] = {}
        self.branches: dict[tuple[str, str], Tree] = {}

    def play(self, pairs: list[tuple[str, str]]) -> list[tuple[State, float]]:
        played = self.played
        if new := [pair for pair in pairs if pair not in played]:
            states = [resolve_offered(self.state, *pair).after for pair in new]
            played.update(zip(new, zip(states, self.judge(states, BLUE).tolist(), strict=True), strict=True))
        return [played[pair] for pair in pairs]


class Game:
    def __init__(self, tree: Tree, side: Side, own: list[str], replies: list[str]) -> None:
        self.tree, self.state, self.side, self.own, self.replies = tree, tree.state, side, own, replies
        self.payoffs = np.zeros((len(own), len(replies)))
        self.outcomes: dict[tuple[int, int], State] = {}
        self._rows, self._columns = [0], [0]

    @property
    def work(self) -> int:
        """The turns played out so far."""
        return len(self.outcomes)

    def fill(self, rows: Iterable[int], columns: Sequence[int]) -> None:
        outcomes, payoffs, is_blue = self.outcomes, self.payoffs, self.side == BLUE
        cells = [(row, column) for row in rows for column in columns if (row, column) not in outcomes]
        if not cells:
            return
        for cell, (after, worth) in zip(
            cells, self.tree.play([self.pair(*each) for each in cells]), strict=True
        ):
            outcomes[cell], payoffs[cell] = after, worth if is_blue else 1 - worth

    def pair(self, row: int, column: int) -> tuple[str, str]:
        """Blue's choice and red's."""
        choice, reply = self.own[row], self.replies[column]
        return (choice, reply) if self.side == BLUE else (reply, choice)

    def against(self, reply_mix: Matrix) -> Matrix:
        """What each of this side's choices is worth against that mix."""
        self.fill(range(len(self.own)), reply_mix.nonzero()[0].tolist())
        return self.payoffs @ reply_mix

    def facing(self, mix: Matrix) -> Matrix:
        """What that mix is worth against each reply."""
        self.fill(mix.nonzero()[0].tolist(), range(len(self.replies)))
        return mix @ self.payoffs

    def solve(self, bonus: Matrix | None = None) -> Solution:
        """The equilibrium of the whole matrix, with `bonus` added to each row.

        It solves a small part, adds each side's best reply to that, and repeats until neither has one.
        """
        bonus = np.zeros(len(self.own)) if bonus is None else bonus
        rows, columns = self._rows, self._columns
        while True:
            self.fill(rows, columns)
            mix, reply_mix = np.zeros(len(self.own)), np.zeros(len(self.replies))
            mix[rows], reply_mix[columns] = equilibrium((self.payoffs + bonus[:, None])[rows][:, columns])
            # Red's reply is looked for first from either side, so both sides' games need the same cells.
            if self.side == BLUE:
                has_grown = self._add_column(mix, reply_mix) or self._add_row(mix, reply_mix, bonus)
            else:
                has_grown = self._add_row(mix, reply_mix, bonus) or self._add_column(mix, reply_mix)
            if not has_grown:
                return Solution(mix, reply_mix, float(mix @ self.payoffs @ reply_mix))

    def _add_row(self, mix: Matrix, reply_mix: Matrix, bonus: Matrix) -> bool:
        worth = self.against(reply_mix) + bonus
        best = int(worth.argmax())
        if best in self._rows or worth[best] <= mix @ worth + _NEGLIGIBLE:
            return False
        self._rows.append(best)
        return True

    def _add_column(self, mix: Matrix, reply_mix: Matrix) -> bool:
        threats = self.facing(mix)
        worst = int(threats.argmin())
        if worst in self._columns or threats[worst] > threats @ reply_mix - _NEGLIGIBLE:
            return False
        self._columns.append(worst)
        return True

    def has_safe_choice(self, solution: Solution, margin: float) -> bool:
        """Whether one choice alone, whatever the reply, comes within `margin` of the equilibrium."""
        promising = np.flatnonzero(self.against(solution.reply_mix) >= solution.value - margin).tolist()
        self.fill(promising, range(len(self.replies)))
        return bool(self.payoffs[promising].min(axis=1).max() >= solution.value - margin)
