"""What runs in a bot's worker process. It imports no Django, and so starts quickly."""

import multiprocessing
import os
import signal
import threading
from functools import lru_cache

import engine
from engine import Side, View
from engine.bots import Decision, bot_named, turn_random

_load_patch = lru_cache(maxsize=8)(engine.load_patch)


def decide(bot: str, view: View, side: Side, seed: int) -> Decision:
    return bot_named(bot).decide(view, side, turn_random(seed, view.turn))


def decide_from_json(bot: str, patch: bytes, view: bytes, side: Side, seed: int) -> Decision:
    return decide(bot, View(engine.load_state(view, _load_patch(patch))), side, seed)


def start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then stops its workers.
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
