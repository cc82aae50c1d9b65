"""Seeded matches to narrate."""

from functools import cache
from itertools import islice, permutations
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


_OUTFITS = [
    {"spells": ("flash", "ignite"), "items": ("tiamat", "sheen", "health_potion")},
    {"spells": ("exhaust", "ghost"), "items": ("mercurys_treads", "hexdrinker", "dorans_shield", "phage")},
    {"spells": ("barrier", "heal"), "items": ("bramble_vest", "lost_chapter")},
]


@cache
def duel(blue, red):
    """The turns of a few random matches between two champions who have all their skills."""
    rng, bot, turns = Random(blue + red), bot_named("random"), []
    for outfits in permutations(_OUTFITS, 2):
        loadouts = (
            Loadout(champion=champion, level=6, skills=dict.fromkeys("QWER", 1), **outfit)
            for champion, outfit in zip((blue, red), outfits, strict=True)
        )
        turns += islice(play_out(engine.new_match("quick", *loadouts), bot, bot, rng), 15)
    return turns


def witnessed(turn, side):
    """The report as that seat saw it, and the frame as it is stored: with every secret in it."""
    return engine.witnessed(turn.report, side), engine.frame(turn.after)
