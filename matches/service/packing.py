"""Packing finished matches, a few at a time.

A batch is made with no lock held, and stored in one transaction, so a kill leaves a match either as it was
or packed. Any number of processes may do it at once.
"""

import asyncio
import logging
import random
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from channels.db import database_sync_to_async
from django.db import transaction

from matches.core import compression, packs, records
from matches.core.clock import REMATCH_SECONDS
from matches.core.models import UNPACKED, Match, Pack, Turn
from matches.runtime import database, db_clock, sql

logger = logging.getLogger(__name__)

# Until then an offer of a rematch still changes the match.
WAIT = timedelta(seconds=REMATCH_SECONDS)
_MATCHES_A_BATCH, _TURNS_A_BATCH = 20, 400
_SECONDS_BETWEEN_BATCHES = 0.25
# Each process draws its batch from so many, so that two seldom do the same work.
_CANDIDATES = 500
_THREAD = ThreadPoolExecutor(1, "packing")
# Setting the key has SQLite store the row anew. Otherwise the room that it frees in its page is never used.
_SHRINK = "UPDATE matches_match SET id = id, play = %s WHERE id = %s AND play = %s"


class Packed(NamedTuple):
    """A closed room has no `turns`. Nor has a match whose rows are damaged, and so stay as they are."""

    match_id: int
    turns: bytes | None = None
    play_before: bytes | None = None
    play: bytes | None = None


async def pack_finished_matches() -> None:
    make = database_sync_to_async(next_batch, thread_sensitive=False, executor=_THREAD)
    while batch := await make():
        if not await database.write(partial(store, batch)):
            return  # Others are at it.
        await asyncio.sleep(_SECONDS_BETWEEN_BATCHES)


def next_batch() -> list[Packed]:
    due = Match.objects.filter(UNPACKED, finished_at__lte=db_clock.now() - WAIT).order_by("finished_at")
    candidates = list(due.values_list("pk", flat=True)[:_CANDIDATES])
    drawn = random.sample(candidates, min(len(candidates), _MATCHES_A_BATCH))
    batch, turns = [], 0
    for match_id, code, play, length in Match.objects.filter(pk__in=drawn).values_list(
        "pk", "code", "play", "turns_played"
    ):
        try:
            batch.append(_packed(match_id, None if play is None else bytes(play)))
        except compression.DamagedError:
            logger.exception("It cannot be packed, and is left as it is", extra={"match": code})
            batch.append(Packed(match_id))
        if (turns := turns + length) >= _TURNS_A_BATCH:
            break
    return batch


def _packed(match_id: int, play: bytes | None) -> Packed:
    entries = records.entries(match_id)
    smaller = compression.compress(bytes(compression.plain(play))) if play else None
    return Packed(match_id, packs.pack(entries) if entries else None, play, smaller)


@transaction.atomic(savepoint=False)
def store(batch: list[Packed]) -> int:
    """Returns how many it stored. It passes over a match that is locked, deleted or packed by now."""
    waiting = Match.objects.filter(pk__in=[each.match_id for each in batch], awaits_packing=True)
    free = set(waiting.select_for_update(skip_locked=True).values_list("pk", flat=True))
    batch = [each for each in batch if each.match_id in free]
    made = [Pack(match_id=each.match_id, turns=each.turns) for each in batch if each.turns]
    Pack.objects.bulk_create(made, ignore_conflicts=True)
    Turn.objects.filter(match_id__in=[each.match_id for each in made]).delete()
    Match.objects.filter(pk__in=free).update(awaits_packing=False)
    for each in batch:
        if each.play:
            sql.change(_SHRINK, each.play, each.match_id, each.play_before)
    return len(batch)
