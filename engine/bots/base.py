from abc import ABC, abstractmethod
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from engine.bots.hearing import Heard, plain_answer
from engine.bots.patterns import Memory
from engine.bots.reading import Reading
from engine.bots.styles import Style
from engine.model.lane import Side
from engine.model.state import State, View
from engine.rules.growth import learn, recommended_skill
from engine.rules.offers import list_choices
from engine.rules.shop import buy, recommended_item

_BLANK = Memory()


class Decision(Struct, frozen=True, gc=False):
    """All that a side does in one turn, and what it wants to remember."""

    choice: str
    learn: tuple[str, ...] = ()
    buy: tuple[str, ...] = ()
    memory: Memory | None = None
    mix: dict[str, float] | None = None  # The chances that the choice was drawn by, if the bot tells them.

    def prepare(self, state: State, side: Side) -> State:
        for slot in self.learn:
            state = learn(state, side, slot)
        for item in self.buy:
            state = buy(state, side, item)
        return state


class Bot(ABC):
    def __init__(self, style: Style | None = None) -> None:
        self.style = style

    def decide(
        self,
        view: View,
        side: Side,
        random: Random,
        memory: Memory | None = None,
        seen: str | None = None,
        heard: Heard | None = None,
    ) -> Decision:
        """`memory` is from its last decision, and `seen` is what it then saw the opponent choose."""
        me = view.team(side).champion
        learned: tuple[str, ...] = ()
        bought: tuple[str, ...] = ()
        points = me.skill_points
        while len(learned) < points and (slot := self.pick_skill(view, side, random)):
            view, learned = View(learn(view, side, slot)), (*learned, slot)
        while me.away and (item := self.pick_item(view, side, random)):
            view, bought = View(buy(view, side, item)), (*bought, item)
        offered, memory = list_choices(view, side), memory and memory.after(seen)
        if len(offered) == 1:
            return Decision(offered[0], learned, bought, memory)
        if heard:
            decision = self.answer(view, side, offered, random, memory or _BLANK, heard)
        else:
            decision = self.think(view, side, offered, random, memory or _BLANK)
        return replace(decision, learn=learned, buy=bought) if learned or bought else decision

    def answer(
        self, view: View, side: Side, offered: list[str], random: Random, memory: Memory, heard: Heard
    ) -> Decision:
        """`think`, after the opponent has announced something."""
        decision = self.think(view, side, offered, random, memory)
        choice = random.random() < heard.belief and plain_answer(Reading(view, side, offered), heard.claim)
        return replace(decision, choice=choice) if choice else decision

    def pick_skill(self, view: View, side: Side, random: Random) -> str | None:
        return recommended_skill(view, side)

    def pick_item(self, view: View, side: Side, random: Random) -> str | None:
        return recommended_item(view, side)

    @abstractmethod
    def think(
        self, view: View, side: Side, offered: list[str], random: Random, memory: Memory
    ) -> Decision: ...
