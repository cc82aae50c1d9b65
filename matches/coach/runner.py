"""Working through requested reviews, one at a time, in a worker that gives way to live turns."""

import logging
import zlib
from datetime import timedelta
from functools import lru_cache, partial
from itertools import pairwise

import msgspec
from channels.db import database_sync_to_async
from django.utils import timezone

from engine.coach import Step, TurnReview
from matches import logs
from matches.coach.jobs import UnreviewableError, review_steps
from matches.live.claims import claim_first
from matches.live.pools import Pool
from matches.models import Match, Review
from matches.state import records

logger = logging.getLogger(__name__)

_TURNS_A_JOB = 20
# Each job renews the claim, so one this old belongs to a process that has died.
_CLAIM_LASTS = timedelta(seconds=45)
_pool = Pool(size=1, courtesy=15)
_decode = msgspec.json.Decoder(list[TurnReview]).decode


async def work_through_reviews() -> None:
    while match := await database_sync_to_async(_claim)():
        with logs.about(match.code):
            await database_sync_to_async(_store)(match.pk, await _review(match))


async def _review(match: Match) -> list[TurnReview] | None:
    turns: list[TurnReview] = []
    while (last_done := match.first_turn + len(turns)) < match.turns_played:
        if not (steps := await database_sync_to_async(_next_steps)(match, last_done)):
            return None
        try:
            turns += await _pool.run(partial(review_steps, match.patch.data.encode(), steps))
        except UnreviewableError:
            logger.warning("It cannot be reviewed", exc_info=True)
            return None
    return turns


@lru_cache(maxsize=16)
def read(data: bytes) -> list[TurnReview]:
    return _decode(zlib.decompress(data))


def _claim() -> Match | None:
    waiting = Review.objects.filter(status=Review.Status.WAITING).order_by("requested_at")
    if (match_id := claim_first(waiting, _CLAIM_LASTS)) is None:
        return None
    return Match.objects.select_related("patch").defer("play").get(pk=match_id)


def _next_steps(match: Match, last_done: int) -> list[Step]:
    percent = 100 * (last_done - match.first_turn) // (match.turns_played - match.first_turn)
    Review.objects.filter(pk=match.pk).update(percent=percent, claimed_at=timezone.now())
    return [
        records.step(before, after)
        for before, after in pairwise(records.read(match.pk, last_done, last_done + _TURNS_A_JOB))
    ]


def _store(match_id: int, turns: list[TurnReview] | None) -> None:
    review = Review.objects.filter(pk=match_id)
    if turns is None:
        review.update(status=Review.Status.IMPOSSIBLE)
    else:
        review.update(
            status=Review.Status.READY, percent=100, turns=zlib.compress(msgspec.json.encode(turns), 3)
        )
