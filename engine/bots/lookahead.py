"""Looking one turn further where the next turn is likely to decide something."""

import numpy as np

from engine.bots.judges.features import is_sharp
from engine.bots.search.game import Game, Solution
from engine.bots.search.solver import Matrix
from engine.bots.search.turn import game_after

# In turns played out, so that the same seed gives the same choice on a slow or a busy machine.
WORK_BUDGET = 330
_LIKELY = 0.1


def solve_deeply(game: Game, bonus: Matrix | None = None, budget: int = WORK_BUDGET) -> Solution:
    """While work is left, replace the guess at the likeliest sharp outcome by its own solution."""
    solution, deeper_work = game.solve(bonus), 0
    settled: set[tuple[int, int]] = set()
    while game.work + deeper_work < budget and (cell := _likeliest_sharp(game, solution, settled)):
        next_turn = game_after(game, cell)
        game.payoffs[cell] = next_turn.solve().value
        deeper_work += next_turn.work
        settled.add(cell)
        solution = game.solve(bonus)
    return solution


def _likeliest_sharp(game: Game, solution: Solution, settled: set[tuple[int, int]]) -> tuple[int, int] | None:
    chances = np.outer(solution.mix, solution.reply_mix)
    likely = [(int(row), int(column)) for row, column in np.argwhere(chances >= _LIKELY)]
    sharp = [cell for cell in likely if cell not in settled and is_sharp(game.outcomes[cell])]
    return max(sharp, key=lambda cell: chances[cell], default=None)
