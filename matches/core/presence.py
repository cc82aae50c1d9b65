"""Commands about who is at a match between people: coming, going, outages, and staying for a rematch."""

from engine import OPPONENT, SIDES, Side
from matches.core import clock
from matches.core.commands import Command, Edit, PlayerCommand
from matches.core.refusals import RefusedError


class Arrive(PlayerCommand, frozen=True):
    """The player has loaded the match, come back to it, or said that they are there."""

    works_after_the_end = True

    def change(self, edit: Edit) -> None:
        """`apply` does all that is needed, as for any command of a player."""


class Leave(Command, frozen=True):
    """The player's last socket has closed."""

    works_after_the_end = True
    side: Side

    def change(self, edit: Edit) -> None:
        edit.play.player(self.side).wants_rematch = False
        clock.mark_gone(edit.play, self.side, edit.now)


class RestartClock(Command, frozen=True):
    """After an outage. If it may have cost `sockets`, both count as gone until a socket says otherwise."""

    sockets: bool

    def change(self, edit: Edit) -> None:
        for side in SIDES if self.sockets else ():
            clock.mark_gone(edit.play, side, edit.now)
        clock.restart(edit.play, edit.now)


class OfferRematch(PlayerCommand, frozen=True):
    """`room` is the code of the next match, which accepting the opponent's offer has just opened."""

    works_after_the_end = True
    room: str | None = None

    def change(self, edit: Edit) -> None:
        play = edit.play
        if not (play.ending and play.turn_seconds):
            raise RefusedError("illegal")
        if self.room and not play.player(OPPONENT[self.side]).wants_rematch:
            raise RefusedError("opponent_busy")
        play.player(self.side).wants_rematch = True
        play.rematch = play.rematch or self.room
