from abc import ABC, abstractmethod
from random import Random

from msgspec import Struct

from engine.model.lane import Side
from engine.model.state import State, View
from engine.rules.growth import buy, learn, recommended_item, recommended_skill
from engine.rules.offers import choices


class Decision(Struct, frozen=True, gc=False):
    """All that a side does in one turn."""

    choice: str
    learn: tuple[str, ...] = ()
    buy: tuple[str, ...] = ()

    def prepare(self, state: State, side: Side) -> State:
        for slot in self.learn:
            state = learn(state, side, slot)
        for item in self.buy:
            state = buy(state, side, item)
        return state


class Bot(ABC):
    def decide(self, view: View, side: Side, random: Random) -> Decision:
        me = view.team(side).champion
        learned: tuple[str, ...] = ()
        bought: tuple[str, ...] = ()
        points = me.skill_points
        while len(learned) < points and (slot := self.pick_skill(view, side, random)):
            view, learned = View(learn(view, side, slot)), (*learned, slot)
        while me.away and (item := self.pick_item(view, side, random)):
            view, bought = View(buy(view, side, item)), (*bought, item)
        offered = choices(view, side)
        choice = offered[0] if len(offered) == 1 else self.choose(view, side, offered, random)
        return Decision(choice, learned, bought)

    def pick_skill(self, view: View, side: Side, random: Random) -> str | None:
        return recommended_skill(view, side)

    def pick_item(self, view: View, side: Side, random: Random) -> str | None:
        return recommended_item(view, side)

    @abstractmethod
    def choose(self, view: View, side: Side, offered: list[str], random: Random) -> str: ...


def first_offered(offered: list[str], *wanted: str) -> str | None:
    return next((choice for choice in wanted if choice in offered), None)
