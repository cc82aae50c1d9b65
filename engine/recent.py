"""Caches for what cannot be hashed, since a server asks the same about each turn many times."""

from collections import OrderedDict
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from engine.model.lane import Side
from engine.model.state import State

Facts = TypeVarTuple("Facts")
T = TypeVar("T")


def remembered(answer: Callable[[State, Side], T], most: int = 64) -> Callable[[State, Side], T]:
    """For the `most` latest states, of any matches. Callers share an answer, so they must not change it."""
    kept: OrderedDict[tuple[int, int, Side], tuple[State, T]] = OrderedDict()

    def recall(state: State, side: Side) -> T:
        # A state cannot be hashed. While it is kept, no other object can take the ids of its teams.
        key = id(state.blue), id(state.red), side
        known = kept.get(key)
        if known is None or known[0] != state:
            if len(kept) >= most:
                kept.popitem(last=False)
            known = kept[key] = state, answer(state, side)
        return known[1]

    return recall


def keeps_latest(answer: Callable[[*Facts], T]) -> Callable[[*Facts], T]:
    """For the last call, which the other player repeats. Callers must change neither facts nor answer."""
    latest: tuple[tuple[*Facts], T] | None = None

    def recall(*facts: *Facts) -> T:
        nonlocal latest
        known = latest
        if known is None or known[0] != facts:
            known = latest = facts, answer(*facts)
        return known[1]

    return recall
