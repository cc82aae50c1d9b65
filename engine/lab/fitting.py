"""Fitting the evaluation: play with it, learn from what the search found, and repeat."""

from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np

from engine.bots.judges.network import Network, logistic
from engine.bots.search.solver import Matrix
from engine.lab.selfplay import Lesson, lesson
from engine.lab.sound_play import sound_match
from engine.lab.workers import Workers

_HIDDEN_UNITS = 72
_ROUNDS_REMEMBERED = 12
# More than this, or less decay, and the network learns particular matches by heart.
_PASSES_A_ROUND = 8
_BATCH = 256
_LEARNING_RATE = 2e-3
_WEIGHT_DECAY = 0.4


def fit(
    network: Network | None, workers: Workers, *, formats: Sequence[str], rounds: int, matches: int, seed: int
) -> Iterator[tuple[Network, int, float]]:
    """After each round: the network, the positions played, and its error on them before it had seen them."""
    random = np.random.default_rng(seed)
    remembered: deque[Lesson] = deque(maxlen=_ROUNDS_REMEMBERED)
    for number in range(rounds):
        jobs = [
            (network, formats[index % len(formats)], f"fit:{seed}:{number}:{index}")
            for index in range(matches)
        ]
        fresh = _joined(workers.map(f"round {number + 1}/{rounds}", lesson, jobs))
        remembered.append(fresh)
        network = network or _untrained(fresh.inputs.shape[2], random)
        error = float(np.abs(logistic(network.log_odds(fresh.inputs)) - fresh.targets).mean())
        _train(network, _joined(list(remembered)), random)
        yield network, len(fresh.targets), error


def calibrate(
    network: Network, workers: Workers, *, formats: Sequence[str], matches: int, seed: int
) -> float:
    """Scale the log-odds to the results of sound play, and return the factor.

    Players stray while the network learns, so it comes to think a lead less safe than it is.
    """
    jobs = [(formats[index % len(formats)], f"calibrate:{seed}:{index}", network) for index in range(matches)]
    played = workers.map("calibrating", sound_match, jobs)
    chances = np.clip([chance for each in played for chance in each.blue_chances], 1e-6, 1 - 1e-6)
    scores = np.array([each.blue_score for each in played for _ in each.blue_chances])
    log_odds, factors = np.log(chances / (1 - chances)), np.linspace(0.5, 2.5, 101)
    factor = float(min(factors, key=lambda each: np.mean((logistic(each * log_odds) - scores) ** 2)))
    network.output *= factor
    network.direct *= factor
    return factor


def _joined(lessons: list[Lesson]) -> Lesson:
    return Lesson(
        np.concatenate([each.inputs for each in lessons], axis=1),
        np.concatenate([each.targets for each in lessons]),
    )


def _untrained(inputs: int, random: np.random.Generator) -> Network:
    hidden = random.normal(0, 0.5 / np.sqrt(inputs), (inputs, _HIDDEN_UNITS))
    return Network(hidden, np.zeros(_HIDDEN_UNITS), random.normal(0, 0.05, _HIDDEN_UNITS), np.zeros(inputs))


def _train(network: Network, data: Lesson, random: np.random.Generator) -> None:
    """AdamW on the cross-entropy, at a falling rate. Recent positions are drawn more often."""
    weights = list(vars(network).values())
    means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    steps = _PASSES_A_ROUND * len(data.targets) // _BATCH
    for step in range(1, steps + 1):
        batch = (np.sqrt(random.random(_BATCH)) * len(data.targets)).astype(int)
        rate = _LEARNING_RATE * min(step / 50, 1 - step / (steps + 1))
        gradients = _gradients(network, data.inputs[:, batch].astype(np.float64), data.targets[batch])
        for weight, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
            mean[...] += 0.1 * (gradient - mean)
            square[...] += 0.001 * (gradient**2 - square)
            decay = 0 if weight is network.direct else _WEIGHT_DECAY
            weight[...] -= rate * (mean / (np.sqrt(square / (1 - 0.999**step)) + 1e-8) + decay * weight)


def _gradients(network: Network, inputs: Matrix, targets: Matrix) -> list[Matrix]:
    """In the order of the network's fields."""
    miss = (logistic(network.log_odds(inputs)) - targets) / len(targets)
    by_score, flat = np.concatenate([miss, -miss]), inputs.reshape(-1, inputs.shape[2])
    activity = np.tanh(flat @ network.hidden + network.bias)
    by_sum = by_score[:, None] * network.output * (1 - activity**2)
    return [flat.T @ by_sum, by_sum.sum(axis=0), activity.T @ by_score, flat.T @ by_score]
