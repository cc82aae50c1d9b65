"""Bots: the only randomness in the engine, from a generator that is passed in. A bot sees only a view."""

from random import Random

from engine.bots.base import Bot, Decision
from engine.bots.easy import EasyBot
from engine.bots.normal import NormalBot
from engine.bots.simple import HabitBot, RandomBot
from engine.model.errors import RuleError

__all__ = ["DIFFICULTIES", "Bot", "Decision", "bot_named", "turn_random"]

DIFFICULTIES = ("easy", "normal", "hard")


def bot_named(name: str) -> Bot:
    """`easy`, `normal`, `hard`, `random` or `habit:A,B,…`."""
    match name.split(":", 1):
        case ["easy"]:
            return EasyBot()
        case ["normal"]:
            return NormalBot()
        case ["hard"]:
            # The solver's libraries are large, and only a process that thinks needs them.
            from engine.bots.hard import HardBot  # noqa: PLC0415

            return HardBot()
        case ["random"]:
            return RandomBot()
        case ["habit", habits]:
            return HabitBot(tuple(habit.strip() for habit in habits.split(",")))
    raise RuleError(f"unknown bot {name!r} (known: {', '.join(DIFFICULTIES)}, random, habit:A,B,…)")


def turn_random(seed: int, turn: int) -> Random:
    """A generator that depends only on the match and the turn, so that a restart changes no decision."""
    return Random(f"{seed}:{turn}")
