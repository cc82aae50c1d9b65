from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")

_IDS_IN_A_QUERY = 500


def query_batches(items: Iterable[T]) -> Iterator[list[T]]:
    """Few enough at a time for the `IN` list of one query."""
    remaining = iter(items)
    while batch := list(islice(remaining, _IDS_IN_A_QUERY)):
        yield batch
