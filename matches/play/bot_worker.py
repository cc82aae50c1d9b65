"""A bot's decision, as a job that a worker process can run."""

from msgspec import Struct

import engine
from engine import Side, View
from engine.bots import Decision, Heard, Memory, bot_named, turn_random
from engine.challenges import Opponent
from matches.core.worker_patches import load_patch


class BotRequest(Struct, frozen=True):
    """All that a bot gets besides its view. In a stage it is the `opponent`, `turns_played` turns in."""

    bot: str
    side: Side
    seed: int
    memory: Memory | None
    seen: str | None
    opponent: Opponent | None = None
    turns_played: int = 0
    heard: Heard | None = None


def decide(request: BotRequest, view: View) -> Decision:
    if request.opponent:
        return request.opponent.decide(view, request.turns_played, request.memory, request.seen)
    random = turn_random(request.seed, view.turn)
    bot = bot_named(request.bot)
    return bot.decide(view, request.side, random, request.memory, request.seen, request.heard)


def decide_from_json(request: BotRequest, patch: bytes, view: bytes) -> Decision:
    return decide(request, View(engine.load_state(view, load_patch(patch))))
