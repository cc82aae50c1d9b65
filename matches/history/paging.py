"""Keyset paging: a page starts at a row, not at a number, so a deep page costs what the first does."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

Key = tuple[int, ...]


@dataclass(frozen=True)
class Page:
    """`previous` and `next` are cursors, and empty where there is no such page."""

    match_ids: list[int]
    previous: str = ""
    next: str = ""


def page_of(
    found: QuerySet[Any], columns: tuple[str, ...], size: int, *, descending: bool, after: Key, before: Key
) -> Page:
    """`columns` are whole numbers, and the last of them is the match's id, which breaks ties."""
    descending = descending != bool(before)
    if start := before or after:
        found = found.filter(_beyond(columns, start, "lt" if descending else "gt"))
    ordered = found.order_by(*(f"-{column}" if descending else column for column in columns))
    keys = list(ordered.values_list(*columns)[: size + 1])
    has_more, keys = len(keys) > size, keys[:size]
    if not keys:
        return Page([])
    if before:
        keys.reverse()
    has_previous, has_next = (has_more, True) if before else (bool(after), has_more)
    return Page(
        [key[-1] for key in keys],
        cursor(keys[0]) if has_previous else "",
        cursor(keys[-1]) if has_next else "",
    )


def cursor(key: Key) -> str:
    return "-".join(map(str, key))


def _beyond(columns: tuple[str, ...], key: Key, comparison: str) -> Q:
    past = Q((f"{columns[0]}__{comparison}", key[0]))
    if len(columns) == 1:
        return past
    # The bound on its own lets the database seek in an index.
    bound = Q((f"{columns[0]}__{comparison}e", key[0]))
    return bound & (past | _beyond(columns[1:], key[1:], comparison))
