"""Garbage collection by the clock.

Python collects when objects have grown in number. A busy server replaces its objects without growing, so by
then nearly all are young, and looking through them stops every match for a tenth of a second.
"""

import asyncio
import gc
import time

_YOUNG_SECONDS = 0.25
# Closed connections are cycles that have grown old. The slower the search for them, the rarer it is.
_FULL_SECONDS_AT_LEAST = 120
_SHARE_OF_TIME_FOR_FULL = 1 / 3000
_ALLOCATIONS_AT_MOST = 50_000


def settle() -> None:
    """What exists at start-up stays, and need not be looked through again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_AT_MOST)


async def keep_collecting() -> None:
    full_at = time.monotonic() + _FULL_SECONDS_AT_LEAST
    while True:
        await asyncio.sleep(_YOUNG_SECONDS)
        if (started := time.monotonic()) < full_at:
            gc.collect(1)
        else:
            gc.collect()
            taken = time.monotonic() - started
            full_at = started + max(taken / _SHARE_OF_TIME_FOR_FULL, _FULL_SECONDS_AT_LEAST)
