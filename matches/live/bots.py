"""Bots think from the moment a turn opens, and those that search do so in other processes."""

import asyncio
import os
from functools import lru_cache, partial

from msgspec.structs import replace

import engine
from engine import OPPONENT, Patch, Side
from engine.bots import Decision
from matches.live import bot_worker, metrics
from matches.live.pools import Pool
from matches.state.card import Card
from matches.state.play import Play

_SEARCHING_BOTS = ("hard", "one-turn")
_MOST_WORKERS = 4
_MATCHES_REMEMBERED = 5000
_pool = Pool(size=min(max((os.cpu_count() or 1) - 1, 1), _MOST_WORKERS), courtesy=5)
_dump_patch = lru_cache(maxsize=8)(engine.dump_patch)
# By match: the turn, and the thinking about it. It outlasts sockets, so that reconnecting starts no search.
_thoughts: "dict[int, tuple[int, asyncio.Task[Decision]]]" = {}


def thinking(card: Card, play: Play, side: Side) -> "asyncio.Task[Decision] | None":
    """The one search for the open turn, if that side is a bot. A puzzle's defence is part of the choice."""
    if not (bot := card.seats[side].bot) or (play.trial and play.trial.puzzle):
        return None
    turn, task = _thoughts.pop(card.match.pk, (0, None))
    if task is None or turn != play.open_turn or (task.done() and (task.cancelled() or task.exception())):
        task = asyncio.create_task(think(bot, card.patch, play, side, card.match.seed))
    _thoughts[card.match.pk] = play.open_turn, task
    if len(_thoughts) > _MATCHES_REMEMBERED:
        del _thoughts[next(iter(_thoughts))]
    return task


async def think(bot: str, patch: Patch, play: Play, side: Side, seed: int) -> Decision:
    view = engine.view(play.state.under(patch), side)
    seen = engine.witnessed(play.report, side).choice(OPPONENT[side])
    errand = bot_worker.Errand(bot, side, seed, play.bot_memory, seen)
    if trial := play.trial:
        errand = replace(
            errand, bot=trial.opponent.bot, opponent=trial.opponent, turns_played=trial.progress.turns
        )
    if not errand.bot.startswith(_SEARCHING_BOTS):
        return bot_worker.decide(errand, view)
    job = partial(bot_worker.decide_from_json, errand, _dump_patch(patch), engine.dump_state(view))
    with metrics.BOT_QUEUE.track_inprogress(), metrics.BOT_SECONDS.time():
        return await _pool.run(job)
