"""Yardsticks: a bot that does anything, and one that always does the same."""

from random import Random

from engine.bots.base import Bot, Decision
from engine.bots.patterns import Memory
from engine.bots.reading import first_offered
from engine.model.lane import Side
from engine.model.state import View
from engine.rules.growth import learnable
from engine.rules.shop import buyable


class RandomBot(Bot):
    def pick_skill(self, view: View, side: Side, random: Random) -> str | None:
        offered = learnable(view, side)
        return random.choice(offered) if offered else None

    def pick_item(self, view: View, side: Side, random: Random) -> str | None:
        offered = buyable(view, side)
        return random.choice(offered) if offered else None

    def think(self, view: View, side: Side, offered: list[str], random: Random, memory: Memory) -> Decision:
        return Decision(random.choice(offered))


class HabitBot(Bot):
    def __init__(self, habits: tuple[str, ...]) -> None:
        super().__init__()
        self.habits = habits

    def pick_skill(self, view: View, side: Side, random: Random) -> str | None:
        """The skills that the habits need come first."""
        me, offered = view.team(side).champion, learnable(view, side)
        known = me.kit(view.patch).choices
        for habit in self.habits:
            move = known[habit].move if habit in known else None
            if move and move.slot in offered and move.slot not in me.ranks:
                return move.slot
        return super().pick_skill(view, side, random)

    def think(self, view: View, side: Side, offered: list[str], random: Random, memory: Memory) -> Decision:
        return Decision(first_offered(offered, *self.habits, "WAIT") or offered[0])
