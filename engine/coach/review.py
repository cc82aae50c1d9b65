"""What the coach finds. Chances and mixes are in thousandths."""

from math import exp, log
from typing import Literal

from msgspec import Struct

from engine.model.lane import BLUE, Side

Verdict = Literal["forced", "late", "decided", "sound", "good_read", "outread", "lucky", "gamble", "mistake"]

KEY_MOMENTS = 3
_APART_TURNS = 3
# Giving up this much of the chance to win scores about 37% for that turn.
_ACCURACY_SCALE = 30
# Beyond this chance, for either side, no choice says much about the player.
DECIDED = 0.04
_UNSCORED = ("forced", "late", "decided")


def leverage(chance: float) -> float:
    """How far a given error moves the chance here, against how far it would in an even match."""
    return max(4 * chance * (1 - chance), 4 * DECIDED * (1 - DECIDED))


class Step(Struct, frozen=True):
    """One stored turn: the saved states around it, and the choices, with None for a timeout."""

    before: bytes
    after: bytes
    blue: str | None
    red: str | None


class SideReview(Struct, frozen=True, array_like=True):
    """The turn as one player could see it. `payoffs` are that player's chances, a row for each of `own`.

    `value` is the equilibrium's, `expected` the choice's against the sound mix, and `got` against the reply.
    """

    verdict: Verdict
    choice: str
    reply: str
    value: int
    expected: int
    got: int
    own: list[str]
    replies: list[str]
    mix: list[int]
    reply_mix: list[int]
    payoffs: list[list[int]]

    @property
    def loss(self) -> float:
        """As it would be in an even match."""
        return max(self.value - self.expected, 0) / leverage(self.value / 1000)


class TurnReview(Struct, frozen=True, array_like=True):
    """`before` and `after` are blue's chance of winning, with nothing hidden."""

    turn: int
    before: int
    after: int
    blue: SideReview
    red: SideReview

    def side(self, side: Side) -> SideReview:
        return self.blue if side == BLUE else self.red


def accuracy(turns: list[TurnReview], side: Side) -> int | None:
    """From 0 to 100, by what each choice gave up against a sound opponent. Being outread costs nothing."""
    losses = [review.loss for turn in turns if (review := turn.side(side)).verdict not in _UNSCORED]
    return round(100 * sum(exp(-loss / _ACCURACY_SCALE) for loss in losses) / len(losses)) if losses else None


def key_moments(turns: list[TurnReview]) -> list[TurnReview]:
    """The biggest swings, in order of time. Neighbouring turns are one moment, unless there are too few."""
    by_swing = sorted(turns, key=lambda turn: -abs(_log_odds(turn.after) - _log_odds(turn.before)))
    found: list[TurnReview] = []
    for apart in (_APART_TURNS, 1):
        for turn in by_swing:
            if len(found) < KEY_MOMENTS and all(abs(turn.turn - other.turn) >= apart for other in found):
                found.append(turn)
    return sorted(found, key=lambda turn: turn.turn)


def _log_odds(thousandths: int) -> float:
    chance = min(max(thousandths / 1000, DECIDED), 1 - DECIDED)
    return log(chance / (1 - chance))
