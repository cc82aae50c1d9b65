"""The chance of winning, from a small neural network that `python -m engine fit` fitted by self-play."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import IO

import numpy as np

from engine.bots.judges.features import features
from engine.bots.search.solver import Matrix
from engine.model.lane import BLUE, Side
from engine.model.state import State


@dataclass
class Network:
    """Scores the position from each side with the same weights. Blue's log-odds are the difference."""

    hidden: Matrix
    bias: Matrix
    output: Matrix
    direct: Matrix

    def log_odds(self, inputs: Matrix) -> Matrix:
        """`inputs` is as `inputs_of` gives it."""
        scores = np.tanh(inputs @ self.hidden + self.bias) @ self.output + inputs @ self.direct
        return np.asarray(scores[0] - scores[1], dtype=np.float64)

    def chances(self, states: Sequence[State], side: Side) -> Matrix:
        return self._judged(states, side, patience=0)

    def desirability(self, states: Sequence[State], side: Side) -> Matrix:
        """The chance with a slope kept at its ends, so that a bot still tries when far ahead or behind."""
        return self._judged(states, side, patience=0.15)

    def _judged(self, states: Sequence[State], side: Side, patience: float) -> Matrix:
        log_odds = self.log_odds(inputs_of(states))
        blue = (1 - patience) * logistic(log_odds) + patience * logistic(log_odds / 5)
        for index, state in enumerate(states):
            if state.outcome:
                blue[index] = blue_score(state)
        return blue if side == BLUE else 1 - blue

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(
                file, **{name: values.astype(np.float32) for name, values in vars(self).items()}
            )

    @classmethod
    def load(cls, file: IO[bytes]) -> "Network":
        with np.load(file) as arrays:
            return cls(**{name: arrays[name].astype(np.float64) for name in arrays})


def shipped_file(*, builds: bool) -> Traversable:
    """Formats that are played with builds have an evaluation of their own."""
    return files("engine").joinpath("data", "evaluation-builds.npz" if builds else "evaluation.npz")


@cache
def shipped_network(*, builds: bool = False) -> Network:
    with shipped_file(builds=builds).open("rb") as file:
        return Network.load(file)


def network_for(state: State) -> Network:
    return shipped_network(builds=state.goals.purse > 0)


def inputs_of(states: Sequence[State]) -> Matrix:
    """Indexed by side, then state, then feature: the side's own, its opponent's, and the shared ones."""
    blue, red, shared = (
        np.array(part, dtype=np.float64) for part in zip(*map(features, states), strict=True)
    )
    return np.stack([np.hstack([blue, red, shared]), np.hstack([red, blue, shared])])


def logistic(log_odds: Matrix) -> Matrix:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2), dtype=np.float64)


def blue_score(state: State) -> float:
    assert state.outcome
    return {"blue": 1.0, "draw": 0.5, "red": 0.0}[state.outcome.winner]
