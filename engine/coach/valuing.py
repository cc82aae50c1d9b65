"""A turn's matrix, in which the cells that matter are worth what solving the next turn makes them."""

from collections.abc import Sequence
from math import exp, log
from statistics import median

import numpy as np

from engine.bots.judges.network import network_for
from engine.bots.search.game import Game, Solution, Tree
from engine.bots.search.solver import Matrix
from engine.bots.search.turn import game_at, with_points_spent
from engine.model.lane import BLUE, Side
from engine.model.state import State

Pair = tuple[str, str]

# A cell is solved if the product of its row's and its column's weights reaches this.
_WORTH_SOLVING = 0.05
# A verdict is checked once every cell of this weight is solved.
_NEEDED = 0.3
_BETTER_WEIGHT = 0.5
# The weight of a choice that is outside the sound mix, but within `_NEARLY` of its value.
_NEAR_WEIGHT, _NEARLY = 0.12, 0.02
_SURE = 0.01


class Position(Tree):
    """Choices that end alike get the same estimate, so the estimate is the key to what was solved."""

    def __init__(self, state: State) -> None:
        super().__init__(state, estimates)
        self._solved: dict[float, float] = {}
        self._odds_factor = 1.0
        self._deeper_work = 0

    @property
    def work(self) -> int:
        """The turns played out so far."""
        return len(self.played) + self._deeper_work

    def play(self, pairs: list[Pair]) -> list[tuple[State, float]]:
        return [(after, self._corrected(estimate)) for after, estimate in super().play(pairs)]

    def is_solved(self, pair: Pair) -> bool:
        after, estimate = super().play([pair])[0]
        return after.outcome is not None or _key(estimate) in self._solved

    def settle(self, pair: Pair, chance: float) -> None:
        """The evaluation errs alike on positions that are alike, so the unsolved cells follow the solved."""
        after, estimate = super().play([pair])[0]
        if not after.outcome:
            self._solved[_key(estimate)] = chance
            errors = [_log_odds(solved) - _log_odds(guess) for guess, solved in self._solved.items()]
            self._odds_factor = exp(median([0, *errors]))

    def solve_cell(self, pair: Pair) -> None:
        chance, work = solved_chance(super().play([pair])[0][0])
        self._deeper_work += work
        self.settle(pair, chance)

    def _corrected(self, estimate: float) -> float:
        if (solved := self._solved.get(_key(estimate))) is not None:
            return solved
        odds = estimate * self._odds_factor
        return estimate if estimate == 0.5 else odds / (odds + 1 - estimate)  # A draw stays a draw.


class Decision(Game):
    """One side's game in a position, with the choice that was made and the reply that came."""

    def __init__(
        self, position: Position, side: Side, own: list[str], replies: list[str], played: Pair
    ) -> None:
        super().__init__(position, side, own, replies)
        self.position = position
        self.row = own.index(played[0])
        # A reply that came of a secret is none that the player could foresee.
        self.column = replies.index(played[1]) if played[1] in replies else None

    def solution(self) -> Solution:
        self.outcomes.clear()  # The position may have solved more cells since they were read.
        return self.solve()

    def against_reply(self, column: int) -> Matrix:
        return self.against(np.eye(len(self.replies))[column])

    def deepen(self, work: float) -> bool:
        """Solve cells, those that matter most first. Returns whether that work was enough for the verdict."""
        limit = self.position.work + work
        while True:
            weights = self._weights(self.solution())
            cells = sorted(np.argwhere(weights >= _WORTH_SOLVING).tolist(), key=lambda at: -weights[*at])
            unsolved = [cell for cell in cells if not self.position.is_solved(self.pair(*cell))]
            if not unsolved or self.position.work >= limit:
                return not unsolved or bool(weights[*unsolved[0]] < _NEEDED)
            self.position.solve_cell(self.pair(*unsolved[0]))

    def _weights(self, solution: Solution) -> Matrix:
        rows = np.maximum(solution.mix, _NEAR_WEIGHT * (costs(self, solution) < _NEARLY))
        columns = solution.reply_mix.copy()
        if self.column is not None:
            columns[self.column] += 1
            # The likely better choice is checked against the reply that came, and so is its stance.
            best = int(np.where(rows > 0, self.against_reply(self.column), -1).argmax())
            plain = self.own[best].partition("+")[0]
            for row in (best, *(at for at, each in enumerate(self.own) if each == plain)):
                rows[row] = max(rows[row], _BETTER_WEIGHT)
        rows[self.row] += 1
        return np.outer(rows, columns)


def costs(game: Game, solution: Solution) -> Matrix:
    """What each choice gives up against a sound opponent."""
    if not is_won(solution):
        return np.maximum(solution.value - game.against(solution.reply_mix), 0)
    game.fill(range(len(game.own)), range(len(game.replies)))
    return np.asarray(1 - game.payoffs.min(axis=1), dtype=np.float64)


def is_won(solution: Solution) -> bool:
    """Against a forced win every reply is as sound as any other, so a choice must stand up to them all."""
    return solution.value > 1 - 1e-9


def solved_chance(state: State) -> tuple[float, int]:
    """Blue's chance with the next turn solved, and the turns played out for it."""
    if state.outcome:
        return float(estimates([state], BLUE)[0]), 0
    game = game_at(state, BLUE, estimates)
    return game.solve().value, game.work


def estimates(states: Sequence[State], side: Side) -> Matrix:
    """A skill point that is still unspent will be spent, and is no lasting weakness."""
    return network_for(states[0]).chances([with_points_spent(state) for state in states], side)


def _key(estimate: float) -> float:
    return round(estimate, 11)


def _log_odds(chance: float) -> float:
    chance = min(max(chance, _SURE), 1 - _SURE)
    return log(chance / (1 - chance))
