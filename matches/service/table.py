"""Taking a match out of the database under a lock, and putting it back."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime

from django.db import transaction

from engine import State
from engine.saving import SavedState
from matches import clock
from matches import play as plays
from matches.balance.patches import pinned
from matches.live.hub import Hint, announce, match_topic
from matches.models import Match
from matches.play import Play
from matches.refusals import RefusedError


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
    data = Match.objects.filter(pk=match_id).values_list("play", flat=True).first()
    return plays.decode(data) if data else None


@contextmanager
def changing(match_id: int, turn: int | None = None, *, even_if_finished: bool = False) -> Iterator[Table]:
    with transaction.atomic():
        row = Match.objects.filter(pk=match_id)
        patch, data = row.select_for_update().values_list("patch", "play").get()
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
        row.update(
            play=plays.encode(play),
            revision=play.revision,
            turns_played=table.state.turn,
            deadline=moment(play.deadline),
        )
        announce(Hint(match_topic(match_id), play=play))


def require_next(count: int, reached: int, *, offered: bool) -> None:
    if 0 < count <= reached:
        raise RefusedError("repeated")
    if count != reached + 1 or not offered:
        raise RefusedError("illegal")
