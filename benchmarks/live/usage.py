"""The CPU and memory that processes and their descendants have used."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import psutil


class Usage(NamedTuple):
    cpu_ms: float
    rss_mb: float


def stolen_seconds() -> float:
    """CPU time that a virtual machine's host has withheld. Latency means little while this grows."""
    return float(getattr(psutil.cpu_times(), "steal", 0))


def usage_of(pids: Iterable[int]) -> Usage:
    """Those processes and all their descendants. The CPU includes that of descendants that have ended."""
    cpu = rss = 0.0
    for parent in map(psutil.Process, pids):
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                times = process.cpu_times()
                cpu += times.user + times.system + times.children_user + times.children_system
                rss += process.memory_info().rss
    return Usage(1000 * cpu, rss / 2**20)
