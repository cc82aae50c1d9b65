"""Bots think from the moment a turn opens, and those that search do so in other processes."""

import asyncio
import logging
import multiprocessing
import os
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache, lru_cache, partial

import engine
from engine import OPPONENT, Patch, Side
from engine.bots import Decision
from matches.live import bot_worker
from matches.play import Play

logger = logging.getLogger(__name__)

_SEARCHING_BOT = "hard"
_MOST_WORKERS = 4
_dump_patch = lru_cache(maxsize=8)(engine.dump_patch)


@cache
def _workers() -> ProcessPoolExecutor:
    count = min(max((os.cpu_count() or 1) - 1, 1), _MOST_WORKERS)
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), bot_worker.start)


async def think(bot: str, patch: Patch, play: Play, side: Side, seed: int) -> Decision:
    view = engine.view(play.state.under(patch), side)
    seen = engine.witnessed(play.report, side).choice(OPPONENT[side])
    errand = bot_worker.Errand(bot, side, seed, play.bot_memory, seen)
    if not bot.startswith(_SEARCHING_BOT):
        return bot_worker.decide(errand, view)
    job = partial(bot_worker.decide_from_json, errand, _dump_patch(patch), engine.dump_state(view))
    workers = _workers()
    try:
        return await asyncio.wrap_future(workers.submit(job))
    except BrokenExecutor:
        if workers is _workers():
            logger.warning("A bot worker died; starting new ones")
            _workers.cache_clear()
        return await asyncio.wrap_future(_workers().submit(job))
