"""Taking a match out of the database under a lock, and putting it back."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime

from django.db import transaction

from engine import State
from engine.saving import SavedState
from matches import clock, sql
from matches import play as plays
from matches.balance.patches import pinned
from matches.live.hub import Hint, announce, match_topic
from matches.play import Play
from matches.refusals import RefusedError

_READ = "SELECT patch_id, play FROM matches_match WHERE id = %s"
_WRITE = "UPDATE matches_match SET play = %s, revision = %s, turns_played = %s, deadline = %s WHERE id = %s"


@dataclass
class Table:
    match_id: int
    play: Play
    state: State
    now: float


def now() -> float:
    return time.time()


def moment(unix_time: float | None) -> datetime | None:
    return None if unix_time is None else datetime.fromtimestamp(unix_time, UTC)


def current_play(match_id: int) -> Play | None:
    return next((plays.decode(data) for _patch, data in sql.execute(_READ, match_id) if data), None)


@contextmanager
def changing(match_id: int, turn: int | None = None, *, even_if_finished: bool = False) -> Iterator[Table]:
    with transaction.atomic():
        started = time.perf_counter()
        ((patch, data),) = sql.execute(sql.locking(_READ), match_id)
        if data is None:
            raise RefusedError("illegal")
        play = plays.decode(data)
        if play.ending and not even_if_finished:
            raise RefusedError("finished")
        if turn is not None and turn != play.open_turn:
            raise RefusedError("stale")

        table = Table(match_id, play, play.state.under(pinned(patch)), now())
        yield table

        play.state = SavedState.of(table.state)
        play.revision += 1
        play.deadline = clock.deadline(play, table.state)
        sql.execute(
            _WRITE,
            plays.encode(play),
            play.revision,
            table.state.turn,
            sql.stamp(moment(play.deadline)),
            match_id,
        )
        announce(Hint(match_topic(match_id), play=play, seconds=time.perf_counter() - started))


def require_next(count: int, reached: int, *, offered: bool) -> None:
    if 0 < count <= reached:
        raise RefusedError("repeated")
    if count != reached + 1 or not offered:
        raise RefusedError("illegal")
