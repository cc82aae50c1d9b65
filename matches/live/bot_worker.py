"""A bot's decision, as a job that a worker process can run."""

from msgspec import Struct

import engine
from engine import Side, View
from engine.bots import Decision, Memory, bot_named, turn_random
from matches.live.worker import load_patch


class Errand(Struct, frozen=True):
    """All that a bot gets besides its view."""

    bot: str
    side: Side
    seed: int
    memory: Memory | None
    seen: str | None


def decide(errand: Errand, view: View) -> Decision:
    random = turn_random(errand.seed, view.turn)
    return bot_named(errand.bot).decide(view, errand.side, random, errand.memory, errand.seen)


def decide_from_json(errand: Errand, patch: bytes, view: bytes) -> Decision:
    return decide(errand, View(engine.load_state(view, load_patch(patch))))
