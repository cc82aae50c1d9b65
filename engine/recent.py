"""Caches for what cannot be hashed, since a server asks the same about each turn many times."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple
from weakref import ref

from engine.model.lane import Side
from engine.model.state import State

_MOST_KEPT = 64

Facts = TypeVarTuple("Facts")
T = TypeVar("T")


def remembered(answer: Callable[[State, Side], T]) -> Callable[[State, Side], T]:
    """For the last few states, of any matches. Callers share an answer, so they must not change it."""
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


def kept_with_team(answer: Callable[[State, Side], T]) -> Callable[[State, Side], T]:
    """For as long as that side's team exists, however many matches run. Callers must not change an answer.

    Of the enemy, `answer` may read only the waves and the champion as it is seen.
    """
    kept: dict[tuple[int, Side], tuple[object, T, object]] = {}

    def recall(state: State, side: Side) -> T:
        team, enemy = state.teams(side)
        key = id(team), side
        facts = state.patch, state.turn, state.outcome, enemy.seen or enemy.champion, enemy.waves
        known = kept.get(key)
        if known is None or known[0] != facts:
            # The entry goes with the team, before another object can take its id.
            known = kept[key] = facts, answer(state, side), ref(team, lambda _: kept.pop(key, None))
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
