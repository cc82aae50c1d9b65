"""The one way in which a running match moves: `apply` a command to it. Nothing here reads or stores."""

from typing import ClassVar

from msgspec import Struct

from engine import Patch, SavedState, Side, State
from matches.core import clock
from matches.core.refusals import RefusedError
from matches.core.state import MatchState


class Edit(Struct):
    """A copy of a match that a command is changing. `record` is set by the turn that it plays, if any."""

    play: MatchState
    state: State
    now: float
    record: bytes | None = None

    def require_turn(self, turn: int) -> None:
        if turn != self.play.open_turn:
            raise RefusedError("stale")


class Command(Struct, frozen=True):
    works_after_the_end: ClassVar[bool] = False

    def change(self, edit: Edit) -> None:
        """Change the match, or raise `RefusedError`."""
        raise NotImplementedError


class PlayerCommand(Command, frozen=True):
    """Whatever a player does shows that they are there, and so stops their countdown to a forfeit."""

    side: Side


class Change(Struct, frozen=True):
    """The match after a command, the turn that this played, and whether it ended the match."""

    play: MatchState
    record: bytes | None
    has_just_ended: bool


def apply(before: MatchState, patch: Patch, command: Command, now: float) -> Change:
    if before.ending and not command.works_after_the_end:
        raise RefusedError("finished")
    edit = Edit(play := before.copy(), before.state.under(patch), now)
    if isinstance(command, PlayerCommand):
        clock.mark_present(play, command.side, now)
    command.change(edit)
    play.state = SavedState.of(edit.state)
    play.deadline = clock.deadline(play, edit.state)
    if play == before:
        raise RefusedError("repeated")
    play.revision += 1
    return Change(play, edit.record, has_just_ended=play.ending != before.ending)
