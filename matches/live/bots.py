"""Bots think from the moment a turn opens, and those that search do so in other processes."""

import os
from functools import lru_cache, partial

from msgspec.structs import replace

import engine
from engine import OPPONENT, Patch, Side
from engine.bots import Decision
from matches.live import bot_worker, metrics
from matches.live.pools import Pool
from matches.state.play import Play

_SEARCHING_BOTS = ("hard", "one-turn")
_MOST_WORKERS = 4
_pool = Pool(size=min(max((os.cpu_count() or 1) - 1, 1), _MOST_WORKERS), courtesy=5)
_dump_patch = lru_cache(maxsize=8)(engine.dump_patch)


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
