"""Requested reviews, as background work that gives way to live turns."""

import logging
import zlib
from functools import lru_cache, partial
from itertools import pairwise

import msgspec

from engine.coach import Progress, TurnReview, concluded
from matches.coach.jobs import UnreviewableError, review_steps
from matches.coach.models import Review
from matches.core import records
from matches.core.compression import DamagedError
from matches.core.models import Match
from matches.runtime.background import Queue, Steps

logger = logging.getLogger(__name__)

_TURNS_A_JOB = 30
_decode = msgspec.json.Decoder(list[TurnReview]).decode


def packed(turns: list[TurnReview]) -> bytes:
    return zlib.compress(msgspec.json.encode(turns))


@lru_cache(maxsize=16)
def read(data: bytes) -> list[TurnReview]:
    return _decode(zlib.decompress(data))


def _review(review: Review) -> Steps:
    match = Match.objects.select_related("patch").defer("play").get(pk=review.pk)
    row, turns = Review.objects.filter(pk=review.pk), list[TurnReview]()
    length = match.turns_played - match.first_turn
    progress = Progress(length)
    try:
        for last in range(match.turns_played, match.first_turn, -_TURNS_A_JOB):
            row.update(percent=100 * len(turns) // length)
            stored = records.read(match.pk, max(last - _TURNS_A_JOB, match.first_turn), last)
            if not (steps := [records.step(before, after) for before, after in pairwise(stored)]):
                raise UnreviewableError
            earlier, progress = yield partial(review_steps, match.patch.data.encode(), steps, progress)
            turns = earlier + turns
    except (UnreviewableError, DamagedError):
        logger.warning("It cannot be reviewed", exc_info=True, extra={"match": match.code})
        row.update(status=Review.Status.IMPOSSIBLE)
    else:
        row.update(status=Review.Status.READY, percent=100, turns=packed(concluded(turns)))


_waiting = Review.objects.filter(status=Review.Status.WAITING).order_by("requested_at")
reviews = Queue(_waiting, _review, niceness=15, keeps_worker=True)
