"""Bots think from the moment a turn opens, and those that search do so in other processes."""

import os
from functools import lru_cache, partial

import engine
from engine import OPPONENT, Patch, Side
from engine.bots import Decision
from matches.live import bot_worker
from matches.live.pools import Pool
from matches.play import Play

_SEARCHING_BOT = "hard"
_MOST_WORKERS = 4
_pool = Pool(size=min(max((os.cpu_count() or 1) - 1, 1), _MOST_WORKERS), courtesy=5)
_dump_patch = lru_cache(maxsize=8)(engine.dump_patch)


async def think(bot: str, patch: Patch, play: Play, side: Side, seed: int) -> Decision:
    view = engine.view(play.state.under(patch), side)
    seen = engine.witnessed(play.report, side).choice(OPPONENT[side])
    errand = bot_worker.Errand(bot, side, seed, play.bot_memory, seen)
    if not bot.startswith(_SEARCHING_BOT):
        return bot_worker.decide(errand, view)
    job = partial(bot_worker.decide_from_json, errand, _dump_patch(patch), engine.dump_state(view))
    return await _pool.run(job)
