"""Collecting cyclic garbage in steps too short to hold up a turn.

Python collects once allocations exceed frees by a threshold. Turns free as much as they allocate, so it would
wait for seconds, and then look through everything that they had made meanwhile.
"""

import asyncio
import gc

_STEP_SECONDS = 0.25
# A full collection does stop every match, and finds little besides what closed sockets have left.
_STEPS_TO_A_FULL_COLLECTION = 1200
# Python's own collection is left for one piece of work that keeps the event loop from its steps.
_OBJECTS_BETWEEN_STEPS = 100_000


def collect_in_steps() -> None:
    """Call on the event loop, once the site is loaded."""
    gc.collect()
    gc.freeze()  # What exists at start-up stays, and looking through it again would stop every match.
    gc.set_threshold(_OBJECTS_BETWEEN_STEPS)
    _step(1)


def _step(number: int) -> None:
    gc.collect(0 if number % _STEPS_TO_A_FULL_COLLECTION else 2)
    asyncio.get_running_loop().call_later(_STEP_SECONDS, _step, number + 1)
