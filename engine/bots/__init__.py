"""Bots: the only randomness in the engine, from a generator that is passed in. A bot sees only a view."""

from random import Random

from engine.bots.base import Bot, Decision
from engine.bots.bets import Bets, habit_read, with_bet
from engine.bots.calling import bot_call, is_call_due
from engine.bots.easy import EasyBot
from engine.bots.hearing import FIRST_HONESTY, Heard, hear, honesty_after
from engine.bots.normal import NormalBot
from engine.bots.patterns import Memory
from engine.bots.simple import HabitBot, RandomBot
from engine.bots.styles import STYLES
from engine.model.balance import Balance
from engine.model.errors import RuleError
from engine.model.fitting import fitted_spells
from engine.rules.setup import Loadout

DIFFICULTIES = ("easy", "normal", "hard")


def bot_named(name: str) -> Bot:
    """A difficulty, perhaps with a style (`hard:diver`), or `random`, `one-turn` or `habit:A,B,…`."""
    kind, separator, detail = name.partition(":")
    if kind == "habit":
        return HabitBot(tuple(habit.strip() for habit in detail.split(",")))
    if kind not in {*DIFFICULTIES, "random", "one-turn"}:
        raise RuleError(
            f"unknown bot {name!r} (known: {', '.join(DIFFICULTIES)}, random, one-turn, habit:A,B,…)"
        )
    if separator and (detail not in STYLES or kind not in DIFFICULTIES):
        raise RuleError(f"unknown bot {name!r} (only a difficulty takes a style: {', '.join(STYLES)})")
    if kind in {"hard", "one-turn"}:
        # The solver's libraries are large, and only a process that searches needs them.
        from engine.bots.hard import HardBot, OneTurnBot  # noqa: PLC0415

        return HardBot(STYLES.get(detail)) if kind == "hard" else OneTurnBot()
    return RandomBot() if kind == "random" else (EasyBot if kind == "easy" else NormalBot)(STYLES.get(detail))


def loadout_of(
    balance: Balance, name: str, champion: str | None = None, random: Random | None = None
) -> Loadout:
    """The spells of its style, the recommended starting item, and with `random` any named build."""
    style = STYLES.get(name.partition(":")[2])
    numbers = balance.champions.get(balance.default_champion if champion is None else champion)
    spells = fitted_spells(balance, style.spells if style else ())
    if numbers is None:
        return Loadout(champion, spells)
    build = random.choice(list(numbers.builds)) if random and numbers.builds else None
    return Loadout(champion, spells, starter=numbers.recommended_starter, build=build)


def turn_random(seed: int, turn: int) -> Random:
    """A generator that depends only on the match and the turn, so that a restart changes no decision."""
    return Random(f"{seed}:{turn}")
