"""The equilibrium of a zero-sum matrix game."""

import highspy
import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]


def equilibrium(payoffs: Matrix) -> Matrix:
    """The row player's mix that does best against the column player's best reply."""
    rows, columns = payoffs.shape
    worst_cases = payoffs.min(axis=1)
    if worst_cases.max() >= payoffs.max(axis=0).min():
        return np.asarray(np.arange(rows) == worst_cases.argmax(), dtype=np.float64)

    # With payoffs in 1..2, the mix is the least x, normalised, for which every column pays at least 1.
    scaled = 1 + (payoffs - payoffs.min()) / (payoffs.max() - payoffs.min())
    program = highspy.HighsLp()
    program.num_col_, program.num_row_ = rows, columns
    program.col_cost_ = np.ones(rows)
    program.col_lower_, program.col_upper_ = np.zeros(rows), np.full(rows, highspy.kHighsInf)
    program.row_lower_, program.row_upper_ = np.ones(columns), np.full(columns, highspy.kHighsInf)
    program.a_matrix_.start_ = np.arange(rows + 1) * columns
    program.a_matrix_.index_ = np.tile(np.arange(columns), rows)
    program.a_matrix_.value_ = scaled.ravel()

    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", 1)
    solver.setOptionValue("presolve", "off")
    solver.passModel(program)
    solver.run()
    weights = np.maximum(np.array(solver.getSolution().col_value), 0)
    return np.asarray(weights / weights.sum(), dtype=np.float64)
