import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.harness.server import ROOT

# What was measured, at what size, and the figure.
Figure = tuple[str, str, float]


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def python_seconds(*arguments: str | Path | int, succeeds: bool = True) -> float:
    """Time a Python process. Unless it `succeeds`, it may also exit with 1 and no traceback."""
    command = [sys.executable, *map(str, arguments)]
    started = time.perf_counter()
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if done.returncode and (succeeds or done.returncode != 1 or "Traceback" in done.stderr):
        raise RuntimeError(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")
    return time.perf_counter() - started


def wait_until(condition: Callable[[], object], patience: float = 120) -> None:
    deadline = time.monotonic() + patience
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Nothing came of it in {patience} s.")
        time.sleep(0.05)
