"""Seeded matches to narrate."""

from functools import cache
from random import Random

import engine
from engine import Loadout
from engine.bots import bot_named
from engine.bots.duel import play_out

NAMES = {"blue": "{a}ㅋㅋ", "red": "Faker7"}
SEATS = ("blue", "red", None)

_ARMED = {"level": 6, "items": ("bramble_vest", "executioners_calling", "health_potion")}
_LINEUPS = [
    ("random", "random", None, None),
    ("random", "random", Loadout(spells=("barrier", "heal"), **_ARMED), Loadout(**_ARMED)),
    ("normal", "easy", None, None),
    ("random", "normal", None, None),
    ("habit:Q2_CAST,BUSH_IN", "random", None, None),
    ("random", "habit:Q2_CAST,BUSH_IN", None, None),
    ("habit:AA_TOWER,CS_PUSH", "habit:RECALL,RETREAT", None, None),
]


@cache
def played(seed):
    blue, red, *loadouts = _LINEUPS[seed % len(_LINEUPS)]
    state = engine.new_match("quick", *loadouts)
    return list(play_out(state, bot_named(blue), bot_named(red), Random(seed)))


def witnessed(turn, side):
    """The report as that seat saw it, and the frame as it is stored: with every secret in it."""
    return engine.witnessed(turn.report, side), engine.frame(turn.after)
