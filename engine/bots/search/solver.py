"""The equilibrium of a zero-sum matrix game."""

import threading

import highspy
import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]


class _Solvers(threading.local):
    """Making a solver costs more than solving a small game, so each thread keeps one."""

    def __init__(self) -> None:
        self.highs = highspy.Highs()
        for option, value in (("output_flag", False), ("threads", 1), ("presolve", "off")):
            self.highs.setOptionValue(option, value)


_solvers = _Solvers()


def equilibrium(payoffs: Matrix) -> tuple[Matrix, Matrix]:
    """The mixes of the row player, who wants the most, and of the column player, who wants the least."""
    rows, columns = payoffs.shape
    worst_cases, best_cases = payoffs.min(axis=1), payoffs.max(axis=0)
    if worst_cases.max() >= best_cases.min():
        return _pure(rows, int(worst_cases.argmax())), _pure(columns, int(best_cases.argmin()))

    # With payoffs in 1..2, the mix is the least x, normalised, for which every column pays at least 1.
    scaled = 1 + (payoffs - payoffs.min()) / (payoffs.max() - payoffs.min())
    program = highspy.HighsLp()
    program.num_col_, program.num_row_ = rows, columns
    program.col_cost_ = [1.0] * rows
    program.col_lower_, program.col_upper_ = [0.0] * rows, [highspy.kHighsInf] * rows
    program.row_lower_, program.row_upper_ = [1.0] * columns, [highspy.kHighsInf] * columns
    program.a_matrix_.start_ = list(range(0, rows * columns + 1, columns))
    program.a_matrix_.index_ = list(range(columns)) * rows
    program.a_matrix_.value_ = scaled.ravel().tolist()

    highs = _solvers.highs
    highs.passModel(program)
    highs.run()
    solution = highs.getSolution()
    return _normalised(solution.col_value), _normalised(solution.row_dual)


def _pure(size: int, index: int) -> Matrix:
    mix = np.zeros(size)
    mix[index] = 1
    return mix


def _normalised(weights: list[float]) -> Matrix:
    mix = np.array(weights)
    mix[mix < 1e-9] = 0
    return np.asarray(mix / mix.sum(), dtype=np.float64)
