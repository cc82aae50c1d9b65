"""Skill points and deals. A stored match has only the positions around them, so they are worked out."""

from collections import Counter

from msgspec import Struct

from engine.frames import SideFrame
from engine.model.lane import Side
from engine.model.state import State
from engine.rules.turn import resolve


class Preparation(Struct, frozen=True, omit_defaults=True):
    """What a side did before its choice. Deals are net: those that were taken back are not among them."""

    learn: tuple[str, ...] = ()
    sell: tuple[str, ...] = ()
    buy: tuple[str, ...] = ()

    @classmethod
    def between(cls, before: SideFrame, after: SideFrame) -> "Preparation":
        learned = tuple((Counter(after.skills) - Counter(before.skills)).elements())
        if not before.away:  # In lane, an item that goes was used up.
            return cls(learned)
        sold, bought = [], list(after.items)
        for item in before.items:
            # What was kept comes first in the bag, in its old order.
            if bought[:1] == [item]:
                del bought[0]
            else:
                sold.append(item)
        return cls(learned, tuple(sold), tuple(bought))


def income(state: State, side: Side, blue: str | None, red: str | None) -> int:
    """The gold that a turn brings. With the gold after it, this tells what a visit to the shop cost."""
    return resolve(state, blue, red).after.team(side).champion.gold - state.team(side).champion.gold
