"""Sharing work between the two players of a match, who ask about the same turn one after the other."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

Facts = TypeVarTuple("Facts")
T = TypeVar("T")


def keeps_latest(answer: Callable[[*Facts], T]) -> Callable[[*Facts], T]:
    """A cache of one, for facts that cannot be hashed. Callers must change neither them nor the answer."""
    latest: tuple[tuple[*Facts], T] | None = None

    def recall(*facts: *Facts) -> T:
        nonlocal latest
        known = latest
        if known is None or known[0] != facts:
            known = latest = facts, answer(*facts)
        return known[1]

    return recall
