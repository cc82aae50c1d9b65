"""A finished review, read for one side."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from django.utils.translation import get_language

from engine import OPPONENT, Patch, RuleError, Side
from engine.coach import Step, TurnReview, key_moments
from matches.coach.words import Coach
from matches.core import records
from matches.core.setup import MatchSetup
from matches.screen.names import seat_name

T = TypeVar("T")

# The verdicts that mark the graph, the scrubber and the log.
MARKED = ("mistake", "gamble", "outread", "good_read")
# A lucky gamble lowers accuracy without a fall, so only its count explains a low figure.
COUNTED = (*MARKED, "lucky")


@dataclass(frozen=True)
class Reading:
    setup: MatchSetup
    turns: list[TurnReview]
    side: Side

    @cached_property
    def other(self) -> "Reading":
        return Reading(self.setup, self.turns, OPPONENT[self.side])

    @property
    def name(self) -> str:
        return seat_name(self.setup.seats[self.side])

    @property
    def champion(self) -> str:
        return self.setup.seats[self.side].champion

    @cached_property
    def coach(self) -> Coach:
        return Coach(get_language(), self.setup.readable_patch, self.champion, self.other.champion)

    @cached_property
    def moments(self) -> list[TurnReview]:
        return key_moments(self.turns, self.side)

    @property
    def opening_turn(self) -> int:
        return (self.moments[0] if self.moments else self.turns[-1]).turn

    def at(self, number: int) -> TurnReview | None:
        return next((each for each in self.turns if each.turn == number), None)

    def numbers_of(self, verdict: str) -> list[int]:
        return [each.turn for each in self.turns if each.side(self.side).verdict == verdict]

    def played(self, number: int, play: Callable[[Step, Patch], T]) -> T | None:
        """None if the rules have changed since the review, and no longer follow that turn."""
        patch = self.setup.readable_patch
        step = records.step(*records.read(self.setup.match.pk, number - 1, number))
        try:
            return play(step, patch) if patch else None
        except RuleError:
            return None
