"""The site as the fault run starts it: `python -m benchmarks.faults.server serve`.

It packs a finished match within seconds, where a real one waits longer than a process lives here. It can also
freeze in the middle of storing a pack, which is over too soon for a kill from outside to hit it.
"""

import os
import signal
import sys
from collections.abc import Callable
from datetime import timedelta
from importlib import import_module
from itertools import count
from typing import Any

import django
from django.db import connection

COMMAND = (sys.executable, "-m", "benchmarks.faults.server")
# Its value is the number of statements after which to freeze. If there are fewer, it is after the last.
FREEZE = "FAULTS_FREEZE_IN_PACKING"
FROZEN = "Frozen while packing"


def _freeze() -> None:
    print(FROZEN, flush=True)
    signal.raise_signal(signal.SIGSTOP)


def _freezing(store: Callable[[Any], int], statements: int) -> Callable[[Any], int]:
    done = count(1)

    def execute_and_count(execute: Callable[..., object], *arguments: object) -> object:
        result = execute(*arguments)
        if next(done) == statements:
            _freeze()
        return result

    def store_until_frozen(batch: object) -> int:
        with connection.execute_wrapper(execute_and_count):
            stored = store(batch)
        _freeze()
        return stored

    return store_until_frozen


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    from matches.service import packing

    packing.WAIT = timedelta(seconds=1)
    if statements := int(os.environ.get(FREEZE) or 0):
        packing.store = _freezing(packing.store, statements)  # type: ignore[assignment]
    import_module("manage").main()
