"""The geometry of a rating graph, in percent of the plot, so that it stretches while its text does not."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

MOST_POINTS = 120
_MOST_DOTS = 30
_MOST_BANDS = 4


@dataclass(frozen=True)
class Graph:
    points: list[tuple[float, float]]
    levels: list[tuple[int, float]]

    @property
    def line(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points)

    @property
    def dots(self) -> list[tuple[float, float]]:
        return self.points if len(self.points) <= _MOST_DOTS else self.points[-1:]


def plot(ratings: Sequence[int]) -> Graph:
    levels = _levels(min(ratings), max(ratings))

    def x(index: int) -> float:
        return round(100 * index / (len(ratings) - 1), 2) if len(ratings) > 1 else 50

    def y(rating: int) -> float:
        return round(100 * (levels[-1] - rating) / (levels[-1] - levels[0]), 2)

    return Graph(
        [(x(index), y(ratings[index])) for index in _kept_indexes(ratings)],
        [(level, y(level)) for level in levels],
    )


def _levels(low: int, high: int) -> range:
    """Round numbers from below the lowest rating to above the highest."""
    steps = (base * 10**power for power in count() for base in (10, 25, 50))
    scales = (range((low - 1) // step * step, (high // step + 1) * step + 1, step) for step in steps)
    return next(scale for scale in scales if len(scale) <= _MOST_BANDS + 1)


def _kept_indexes(ratings: Sequence[int]) -> list[int]:
    """Thin a long history to its ends and each stretch's low and high, so that no peak is lost."""
    total = len(ratings)
    if total <= MOST_POINTS:
        return list(range(total))
    stretches = MOST_POINTS // 2 - 1
    kept = {0, total - 1}
    for number in range(stretches):
        stretch = range(number * total // stretches, (number + 1) * total // stretches)
        kept |= {min(stretch, key=ratings.__getitem__), max(stretch, key=ratings.__getitem__)}
    return sorted(kept)
