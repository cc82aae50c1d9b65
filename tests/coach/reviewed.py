"""Seeded matches with their reviews."""

from functools import cache
from itertools import islice
from random import Random
from typing import NamedTuple

import engine
from engine import SIDES, Loadout
from engine.bots import bot_named
from engine.bots.duel import play_out
from engine.coach import Progress, Step, concluded
from engine.coach.analysis import review_back

# Format, blue's and red's bot, champion and spells. Between them they hide, dive, recall and farm slowly.
_LINEUPS = [
    ("brawl", ("random", "lee_sin", ("flash", "ignite")), ("normal", "garen", ("flash", "barrier"))),
    ("brawl", ("habit:BUSH_IN", "ahri", ("flash", "heal")), ("random", "zed", ("exhaust", "ignite"))),
    ("brawl", ("normal", "ashe", ("ghost", "heal")), ("habit:AA_TOWER,ALL_IN", "darius", None)),
    ("brawl", ("easy", "darius", None), ("random", "ahri", ("barrier", "exhaust"))),
    ("brawl", ("normal", "garen", None), ("habit:FLASH,MV_DODGE", "garen", None)),
    ("quick", ("habit:Q1_CAST,MV_DODGE", "lee_sin", None), ("habit:CS_SAFE,WAIT", "zed", None)),
    ("brawl", ("habit:CS_PUSH,PRESS", "lee_sin", None), ("habit:R_CAST,AA_CHAMP,ALL_IN", "darius", None)),
    ("standard", ("random", "zed", ("flash", "ignite")), ("random", "ashe", ("flash", "heal"))),
]
SEEDS = range(len(_LINEUPS))


class Reviewed(NamedTuple):
    turns: list
    steps: list
    reviews: list

    def sides(self):
        """Each turn from each side: the engine's turn, its step, the turn's review, and the side."""
        return [(*each, side) for each in zip(*self, strict=True) for side in SIDES]


def step(before, turn):
    return Step(engine.dump_state(before), engine.dump_state(turn.after), turn.report.blue, turn.report.red)


def steps_of(start, turns):
    return list(map(step, [start, *(each.after for each in turns)], turns))


def review_of(steps, patch, work=None):
    return concluded(review_back(steps, patch, Progress(len(steps), work=work))[0])


@cache
def reviewed(seed):
    game_format, *seats = _LINEUPS[seed % len(_LINEUPS)]
    state = engine.new_match(game_format, *(Loadout(champion, spells) for _, champion, spells in seats))
    turns = list(islice(play_out(state, *(bot_named(bot) for bot, _, _ in seats), Random(seed)), 80))
    steps = steps_of(state, turns)
    return Reviewed(turns, steps, review_of(steps, state.patch))
