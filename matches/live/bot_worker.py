"""A bot's decision, as a job that a worker process can run."""

from msgspec import Struct

import engine
from engine import Side, View
from engine.bots import Decision, Memory, bot_named, turn_random
from engine.challenges.stage import Opponent
from matches.live.worker import load_patch


class Errand(Struct, frozen=True):
    """All that a bot gets besides its view. In a stage it is the `opponent`, `turns_played` turns in."""

    bot: str
    side: Side
    seed: int
    memory: Memory | None
    seen: str | None
    opponent: Opponent | None = None
    turns_played: int = 0


def decide(errand: Errand, view: View) -> Decision:
    if errand.opponent:
        return errand.opponent.decide(view, errand.turns_played, errand.memory, errand.seen)
    random = turn_random(errand.seed, view.turn)
    return bot_named(errand.bot).decide(view, errand.side, random, errand.memory, errand.seen)


def decide_from_json(errand: Errand, patch: bytes, view: bytes) -> Decision:
    return decide(errand, View(engine.load_state(view, load_patch(patch))))
