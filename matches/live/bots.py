"""Bots think from the moment a turn opens, and those that search do so in other processes."""

import asyncio
import logging
import multiprocessing
import os
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache, lru_cache, partial

import engine
from engine import Side, State
from engine.bots import Decision
from matches.live import bot_worker

logger = logging.getLogger(__name__)

_SEARCHING_BOTS = {"hard"}
_MOST_WORKERS = 4
_dump_patch = lru_cache(maxsize=8)(engine.dump_patch)


@cache
def _workers() -> ProcessPoolExecutor:
    count = min(max((os.cpu_count() or 1) - 1, 1), _MOST_WORKERS)
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), bot_worker.start)


async def think(bot: str, state: State, side: Side, seed: int) -> Decision:
    view = engine.view(state, side)
    if bot not in _SEARCHING_BOTS:
        return bot_worker.decide(bot, view, side, seed)
    job = partial(
        bot_worker.decide_from_json, bot, _dump_patch(view.patch), engine.dump_state(view), side, seed
    )
    workers = _workers()
    try:
        return await asyncio.wrap_future(workers.submit(job))
    except BrokenExecutor:
        if workers is _workers():
            logger.warning("A bot worker died; starting new ones")
            _workers.cache_clear()
        return await asyncio.wrap_future(_workers().submit(job))
