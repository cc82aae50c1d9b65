"""Requested reviews, as background work that gives way to live turns."""

import logging
import zlib
from functools import lru_cache, partial
from itertools import pairwise

import msgspec

from engine.coach import TurnReview
from matches.coach.jobs import UnreviewableError, review_steps
from matches.coach.models import Review
from matches.core import records
from matches.core.models import Match
from matches.runtime.background import Queue, Steps

logger = logging.getLogger(__name__)

_TURNS_A_JOB = 20
_decode = msgspec.json.Decoder(list[TurnReview]).decode


@lru_cache(maxsize=16)
def read(data: bytes) -> list[TurnReview]:
    return _decode(zlib.decompress(data))


def _review(review: Review) -> Steps:
    match = Match.objects.select_related("patch").defer("play").get(pk=review.pk)
    row, turns = Review.objects.filter(pk=review.pk), list[TurnReview]()
    try:
        for last_done in range(match.first_turn, match.turns_played, _TURNS_A_JOB):
            row.update(percent=100 * len(turns) // (match.turns_played - match.first_turn))
            stored = records.read(match.pk, last_done, last_done + _TURNS_A_JOB)
            if not (steps := [records.step(before, after) for before, after in pairwise(stored)]):
                raise UnreviewableError
            turns += yield partial(review_steps, match.patch.data.encode(), steps)
    except UnreviewableError:
        logger.warning("It cannot be reviewed", exc_info=True, extra={"match": match.code})
        row.update(status=Review.Status.IMPOSSIBLE)
    else:
        data = zlib.compress(msgspec.json.encode(turns), 3)
        row.update(status=Review.Status.READY, percent=100, turns=data)


_waiting = Review.objects.filter(status=Review.Status.WAITING).order_by("requested_at")
reviews = Queue(_waiting, _review, niceness=15, keeps_worker=True)
