"""Taking a match out of the database under a lock, and putting it back."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from django.db import transaction
from msgspec import Struct

from accounts import sql
from engine import Patch, State
from engine.saving import SavedState
from matches.balance.patches import pinned
from matches.live.hub import Nudge, announce, match_topic
from matches.refusals import RefusedError
from matches.state import clock, records
from matches.state import play as plays
from matches.state.play import Play

_READ = "SELECT patch_id, play FROM matches_match WHERE id = %s"
_WRITE = "UPDATE matches_match SET play = %s, revision = %s, turns_played = %s, deadline = %s WHERE id = %s"
_WRITE_IF_NEXT = f"{_WRITE} AND revision = %s AND status = 'playing'"


class LockNeededError(Exception):
    """A draft has come to something that only a locked match can do."""


class Change(Struct, frozen=True):
    """`data` is `play` encoded, and `record` the turn that it played, if it played one."""

    match_id: int
    play: Play
    data: bytes
    record: bytes | None

    def write(self, *, if_next: bool = False) -> bool:
        play = self.play
        values = (
            self.data,
            play.revision,
            play.state.turn,
            sql.stored_time(moment(play.deadline)),
            self.match_id,
        )
        is_written = (
            sql.change(_WRITE_IF_NEXT, *values, play.revision - 1) if if_next else sql.change(_WRITE, *values)
        )
        if is_written and self.record:
            records.store(self.match_id, play.state.turn, self.record)
        return is_written


class Edit(Struct):
    """A match that is being changed: under its lock, or as a socket's draft."""

    match_id: int
    play: Play
    state: State
    now: float
    is_locked: bool
    record: bytes | None = None

    @classmethod
    def of(cls, match_id: int, play: Play, patch: Patch, *, is_locked: bool) -> "Edit":
        return cls(match_id, play, play.state.under(patch), now(), is_locked)

    def require_turn(self, turn: int) -> None:
        if turn != self.play.open_turn:
            raise RefusedError("stale")

    def require_lock(self) -> None:
        """Before any other use of the database."""
        if not self.is_locked:
            raise LockNeededError

    def close(self) -> Change:
        play = self.play
        play.state = SavedState.of(self.state)
        play.revision += 1
        play.deadline = clock.deadline(play, self.state)
        return Change(self.match_id, play, plays.encode(play), self.record)


def now() -> float:
    return time.time()


def moment(unix_time: float | None) -> datetime | None:
    return None if unix_time is None else datetime.fromtimestamp(unix_time, UTC)


def current_play(match_id: int) -> Play | None:
    return next((plays.decode(data) for _patch, data in sql.execute(_READ, match_id) if data), None)


@contextmanager
def changing(match_id: int, *, even_if_finished: bool = False) -> Iterator[Edit]:
    with transaction.atomic():
        started = time.perf_counter()
        ((patch, data),) = sql.execute(sql.locking(_READ), match_id)
        if data is None:
            raise RefusedError("illegal")
        play = plays.decode(data)
        if play.ending and not even_if_finished:
            raise RefusedError("finished")

        edit = Edit.of(match_id, play, pinned(patch), is_locked=True)
        yield edit

        edit.close().write()
        announce(Nudge(match_topic(match_id), play=play, resolve_seconds=time.perf_counter() - started))


def require_next(count: int, reached: int, *, offered: bool) -> None:
    if 0 < count <= reached:
        raise RefusedError("repeated")
    if count != reached + 1 or not offered:
        raise RefusedError("illegal")
