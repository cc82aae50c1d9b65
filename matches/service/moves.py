"""A player's move, and the two ways of carrying it out.

Called with a match's id, it reads, changes and writes the match under a lock. A socket, which holds the
latest `Play` already, first tries the cheaper way: it drafts the change in memory, and has it stored
unless the match has moved on since.
"""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Concatenate, Generic, ParamSpec

from accounts import sql
from engine import Patch
from matches.refusals import RefusedError
from matches.service.editing import Change, Edit, LockNeededError, changing
from matches.state.play import Play

P = ParamSpec("P")


class PlayerMove(Generic[P]):
    """Decorates a function that changes a match through its `Edit`."""

    def __init__(self, make: Callable[Concatenate[Edit, P], None]) -> None:
        self._make = make

    def __call__(self, match_id: int, *args: P.args, **kwargs: P.kwargs) -> Play:
        with changing(match_id) as edit:
            self._make(edit, *args, **kwargs)
        return edit.play

    def draft(
        self, match_id: int, known: Play, patch: Patch, *args: P.args, **kwargs: P.kwargs
    ) -> Change | None:
        """None if it takes the lock. So does a refusal, because `known` may be out of date."""
        if known.ending:
            return None
        edit = Edit.of(match_id, known.copy(), patch, is_locked=False)
        try:
            self._make(edit, *args, **kwargs)
        except (RefusedError, LockNeededError):
            return None
        return edit.close()


def store_drafts(drafts: Sequence[Change]) -> list[bool]:
    """In one commit, so that a crowd waits for the disk once. False for a draft that came too late."""
    is_one_statement = len(drafts) == 1 and drafts[0].record is None
    with nullcontext() if is_one_statement else sql.transaction():
        return [draft.write(if_next=True) for draft in drafts]
