"""Storing what a command did to a running match, unless the match has moved on since it was read."""

from django.db import OperationalError, transaction

from engine import Patch
from matches.core import records
from matches.core import state as states
from matches.core.commands import Change, Command, apply
from matches.core.patches import pinned
from matches.core.refusals import RefusedError
from matches.core.state import MatchState
from matches.core.topics import Moved, match_topic
from matches.runtime import db_clock, sql
from matches.runtime.bus import announce
from matches.service.endings import record_ending
from matches.service.rounds import has_next_round, open_next_round
from matches.service.seats import lock_seating

_LOCK_NOT_AVAILABLE = "55P03"
_READ = "SELECT patch_id, play, revision FROM matches_match WHERE id = %s"
# A player who closes an old end screen rewrites a packed `play`, which must then be packed again.
_WRITE = """UPDATE matches_match
    SET play = %s, revision = %s, turns_played = %s, deadline = %s, awaits_packing = TRUE
    WHERE revision = %s AND id = {}"""
_UNLESS_LOCKED = "(SELECT id FROM matches_match WHERE id = %s FOR NO KEY UPDATE SKIP LOCKED)"


def load(match_id: int) -> tuple[MatchState, Patch]:
    ((patch, data, revision),) = sql.execute(_READ, match_id)
    if data is None:
        raise RefusedError("illegal")
    play = states.decode(data)
    play.revision = revision  # The column decides whether a change is stored, even if the document disagrees.
    return play, pinned(patch)


def current_play(match_id: int) -> MatchState:
    return load(match_id)[0]


def store(match_id: int, change: Change, *, wait: bool = False) -> bool:
    """Call in a transaction. False if the match has moved on, or is locked and there is no time to `wait`."""
    play, skips_locks = change.play, not wait and sql.is_postgresql()
    if skips_locks and change.has_just_ended:
        return _store_ending_unless_locked(match_id, change)
    goes_on = change.has_just_ended and has_next_round(match_id, play)
    if goes_on:
        lock_seating()
    statement = _WRITE.format(_UNLESS_LOCKED if skips_locks else "%s")
    deadline = sql.stored_time(db_clock.moment(play.deadline)) if play.deadline else None
    values = play.revision, play.state.turn, deadline, play.revision - 1, match_id
    if not sql.change(statement, states.encode(play), *values):
        return False
    if change.record:
        records.store(match_id, play.state.turn, change.record)
    if change.has_just_ended:
        record_ending(match_id, play)
    if goes_on:
        open_next_round(match_id, play)
    return True


def _store_ending_unless_locked(match_id: int, change: Change) -> bool:
    """An ending writes whatever its receivers do, so any row may be the locked one."""
    try:
        with transaction.atomic():
            sql.execute("SET LOCAL lock_timeout = '20ms'")
            is_stored = store(match_id, change, wait=True)
            sql.execute("SET LOCAL lock_timeout = DEFAULT")
    except OperationalError as error:
        if getattr(error.__cause__, "sqlstate", None) != _LOCK_NOT_AVAILABLE:
            raise
        return False
    return is_stored


def attempt(match_id: int, command: Command, *, wait: bool = False) -> MatchState | None:
    """Apply a command to the stored match, and announce it. None if it could not be stored."""
    change = apply(*load(match_id), command, db_clock.seconds())
    with transaction.atomic():
        if not store(match_id, change, wait=wait):
            return None
        announce(match_topic(match_id), Moved(change.play))
    return change.play


def carry_out(match_id: int, command: Command) -> MatchState:
    """For pages and commands, whose own transaction it joins. After a conflict it reads and applies again."""
    while not (play := attempt(match_id, command, wait=True)):
        pass
    return play
