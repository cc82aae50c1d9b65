"""Public results as lines in the order of their numbers, a few at a time."""

import logging
import time
from collections.abc import AsyncGenerator, Callable
from dataclasses import dataclass
from typing import cast

import msgspec
from django.db.models import QuerySet

from matches.api.errors import invalid
from matches.api.numbering import newest_number
from matches.api.shapes import Shape
from matches.api.streams import as_lines
from matches.api.summaries import MatchSummary, summaries_of
from matches.api.threads import in_bulk_thread
from matches.core.compression import DamagedError
from matches.core.models import PUBLIC, Match
from matches.core.setup import MatchSetup
from matches.replay.export import export

logger = logging.getLogger(__name__)

_KEYS_AT_ONCE = 2000
_MATCHES_AT_ONCE = 100
# The share of its working time that the thread then rests, which leaves the interpreter to live turns.
_REST = 0.5
# A result's number, and its match's id.
Key = tuple[int, int]


@dataclass
class ResultLine(Shape):
    cursor: int
    """Send the last one that you have dealt with as `after`, to go on from there."""
    match: MatchSummary


def newest_from(after: int | None) -> int:
    newest = newest_number()
    if after and after > newest:
        raise invalid({"after": f"The newest cursor is {newest}. This one is from other data."})
    return newest


async def result_lines(
    matches: QuerySet[Match], after: int, newest: int, *, downloads: bool = False
) -> AsyncGenerator[bytes]:
    step, write = (1, _download_lines) if downloads else (_MATCHES_AT_ONCE, _lines)
    while after < newest and (keys := await in_bulk_thread(_keys, matches, after, newest)):
        for start in range(0, len(keys), step):
            if lines := await in_bulk_thread(_with_rest, write, keys[start : start + step]):
                yield lines
        after = keys[-1][0] if len(keys) == _KEYS_AT_ONCE else newest


def _keys(matches: QuerySet[Match], after: int, newest: int) -> list[Key]:
    found = matches.filter(result__number__gt=after, result__number__lte=newest)
    keys = found.order_by("result__number").values_list("result__number", "pk")
    return cast("list[Key]", list(keys[:_KEYS_AT_ONCE]))


def _with_rest(write: Callable[[list[Key]], bytes], keys: list[Key]) -> bytes:
    started = time.thread_time()
    lines = write(_still_public(keys))
    time.sleep(_REST * (time.thread_time() - started))
    return lines


def _still_public(keys: list[Key]) -> list[Key]:
    """A slow reader may get to a match minutes after its key was read."""
    public = set(Match.objects.filter(PUBLIC, pk__in=[each for _, each in keys]).values_list("pk", flat=True))
    return [key for key in keys if key[1] in public]


def _results(keys: list[Key]) -> list[ResultLine]:
    summaries = summaries_of([match_id for _, match_id in keys])
    return [ResultLine(number, summary) for (number, _), summary in zip(keys, summaries, strict=True)]


def _lines(keys: list[Key]) -> bytes:
    return as_lines(_results(keys))


def _download(match_id: int) -> msgspec.Raw | None:
    try:
        document = export(MatchSetup.of(Match.objects.get(pk=match_id)))
    except DamagedError:  # An error would end every export at this match, however often it was resumed.
        logger.exception("An export leaves out a download")
        return None
    # The balance data in it is indented, and a line must have no line break.
    return msgspec.Raw(msgspec.json.format(document, indent=-1))


def _download_lines(keys: list[Key]) -> bytes:
    lines = zip(keys, _results(keys), strict=True)
    return as_lines([vars(line) | {"download": _download(match_id)} for (_, match_id), line in lines])
