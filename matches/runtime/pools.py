"""Worker processes, which are replaced when they die."""

import asyncio
import logging
import multiprocessing
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

from matches.runtime import worker

logger = logging.getLogger(__name__)

T = TypeVar("T")


class Pool:
    """`niceness` is how far its workers give way to the server, as `os.nice` counts it."""

    def __init__(self, size: int, niceness: int) -> None:
        self._size, self._niceness = size, niceness
        self._executor: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[[], T]) -> T:
        executor = self._started()
        try:
            return await asyncio.wrap_future(executor.submit(job))
        except BrokenExecutor:
            if executor is self._executor:
                logger.warning("A worker process died; starting new ones")
                self._executor = None
            return await asyncio.wrap_future(self._started().submit(job))

    def rest(self) -> None:
        """Let the workers go once their jobs are done. The next job starts new ones."""
        if self._executor:
            self._executor.shutdown(wait=False, cancel_futures=True)
            self._executor = None

    def _started(self) -> ProcessPoolExecutor:
        if self._executor is None:
            context = multiprocessing.get_context("spawn")
            self._executor = ProcessPoolExecutor(self._size, context, worker.start, (self._niceness,))
        return self._executor
