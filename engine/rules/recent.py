"""Remembering answers about the last few states, since a server asks the same of each many times."""

from collections.abc import Callable
from typing import TypeVar

from engine.model.lane import Side
from engine.model.state import State

_MOST_KEPT = 64

T = TypeVar("T")


def remembered(answer: Callable[[State, Side], T]) -> Callable[[State, Side], T]:
    """Callers share an answer, so they must not change it."""
    kept: dict[tuple[int, int, Side], tuple[State, T]] = {}

    def recall(state: State, side: Side) -> T:
        # A state cannot be hashed. While it is kept, no other object can take the ids of its teams.
        key = id(state.blue), id(state.red), side
        known = kept.get(key)
        if known is None or known[0] != state:
            if len(kept) >= _MOST_KEPT:
                kept.clear()
            known = kept[key] = state, answer(state, side)
        return known[1]

    return recall
