"""The calls that bots make. They follow from a bot's decision, and never change it."""

from random import Random
from typing import NamedTuple
from zlib import crc32

from engine.bots.base import Decision
from engine.model.lane import OPPONENT, Side
from engine.model.state import View
from engine.rules.calls import THREATS, Call, is_true, offered_calls

_FIRST_TURN = 3


class Talker(NamedTuple):
    """It has one chance to call in `every` turns.

    `guessing` is the share of those in which it tries a guess, and `honesty` the share of its announcements
    that are true.
    """

    every: int
    guessing: float
    honesty: float


TALKERS = {
    "easy": Talker(5, 0.3, 1),
    "normal": Talker(5, 0.4, 0.75),
    "hard": Talker(4, 0.5, 0.5),
    "farmer": Talker(5, 0.2, 0.9),
    "pusher": Talker(4, 0.2, 0.8),
    "poker": Talker(4, 0.4, 0.35),
    "lurker": Talker(4, 0.3, 0.1),
    "diver": Talker(3, 0.1, 1),
}


def is_call_due(character: str, seed: int, turn: int) -> bool:
    """It is never due two turns running, so that a new call does not cover the last one's verdict."""
    every = TALKERS[character].every
    period, place = divmod(turn - _FIRST_TURN, every)
    return period >= 0 and place == (crc32(f"{period}:{seed}".encode()) >> 8) % (every - 1)


def bot_call(
    character: str, seed: int, view: View, side: Side, decision: Decision, seen: str | None
) -> Call | None:
    """A guess is what the bot expects, or else what it has just `seen` the opponent do."""
    talker, random = TALKERS[character], Random(f"{seed}:call:{view.turn}")
    offered = offered_calls(view, side)
    if random.random() < talker.guessing:
        guess = decision.memory and decision.memory.guess
        expected = guess.likeliest if guess else seen
        for call in offered:
            if call.kind == "guess" and is_true(call.claim, view, OPPONENT[side], expected):
                return call
    announcements = [each for each in offered if each.kind == "announce"]
    true = [each for each in announcements if is_true(each.claim, view, side, decision.choice)]
    # Without a truth to tell it tells no lie either, which keeps its honesty as stated.
    if not true or random.random() < talker.honesty:
        return true[-1] if true else None
    lies = [each for each in announcements if each not in true]
    opposite = [each for each in lies if (each.claim in THREATS) != (true[-1].claim in THREATS)]
    return random.choice(opposite or lies) if lies else None
