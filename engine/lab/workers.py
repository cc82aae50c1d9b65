"""Running many small jobs on all cores, with a progress bar."""

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from tqdm import tqdm

T = TypeVar("T")


class Workers:
    def __init__(self, pool: ProcessPoolExecutor) -> None:
        self._pool = pool

    def map(self, title: str, job: Callable[..., T], arguments: Sequence[tuple[Any, ...]]) -> list[T]:
        """In the order given, so that results do not depend on the number of cores."""
        results = self._pool.map(job, *zip(*arguments, strict=True), chunksize=2)
        return list(
            tqdm(results, desc=title, total=len(arguments), unit="match", leave=False, mininterval=0.5)
        )


@contextmanager
def workers(count: int | None = None) -> Iterator[Workers]:
    # Each worker has a core, and its matrices are too small to share out further.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"))
    try:
        yield Workers(pool)
    finally:
        pool.shutdown(cancel_futures=True)
