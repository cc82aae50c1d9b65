"""What runs in a bot's worker process. It imports no Django, and so starts quickly."""

import multiprocessing
import os
import signal
import threading
from functools import lru_cache

from msgspec import Struct

import engine
from engine import Side, View
from engine.bots import Decision, Memory, bot_named, turn_random

_COURTESY = 5
_load_patch = lru_cache(maxsize=8)(engine.load_patch)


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
    return decide(errand, View(engine.load_state(view, _load_patch(patch))))


def start() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(_COURTESY)  # People's turns come before a bot's thoughts.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then stops its workers.
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
