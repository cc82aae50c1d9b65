"""Trying one side's choices on an open turn. They share the turn's start, and each move's cast."""

from msgspec.structs import replace

from engine.model.choices import Choice, Move
from engine.model.lane import BLUE, Side
from engine.model.state import State
from engine.rules.casting import begin_cast
from engine.rules.fighter import Fighter, fighters
from engine.rules.movement import move_both
from engine.rules.turn import Turn, play_from_places
from engine.rules.upkeep import open_turn


class Trials:
    """`me` and `foe` are the two before anybody casts."""

    def __init__(self, state: State, side: Side) -> None:
        self.state, self.side = state, side
        blue, red = fighters(state, "WAIT", "WAIT")
        open_turn(blue, red)
        self.me, self.foe = (blue, red) if side == BLUE else (red, blue)
        self._cast: dict[Move | None, tuple[Fighter, Fighter]] = {None: (self.me, self.foe)}

    def after_cast(self, choice: Choice) -> tuple[Fighter, Fighter]:
        """The two before anybody moves. They are shared, so the caller must not change them."""
        move = choice.move
        if move and move not in self._cast:
            me, foe = self._cast[move] = copies(self.me, self.foe, choice, self.foe.choice)
            begin_cast(me, foe, move)
        return self._cast[move]

    def attempt(self, choice: Choice) -> tuple[Fighter, Fighter]:
        """`after_cast`, as copies to play on."""
        me, foe = self.after_cast(choice)
        return copies(me, foe, choice, foe.choice)

    def places(self, choice: str, reply: str) -> tuple[Fighter, Fighter]:
        """Blue and red as `take_places` leaves them. Which of the two casts first changes nothing."""
        own = self.me.kit.choices[choice]
        me, foe = copies(*self.after_cast(own), own, self.foe.kit.choices[reply])
        if foe.choice.move:
            begin_cast(foe, me, foe.choice.move)
        blue, red = (me, foe) if self.side == BLUE else (foe, me)
        move_both(blue, red)
        return blue, red

    def turn(self, choice: str, reply: str) -> Turn:
        return play_from_places(self.state, *self.places(choice, reply))


def copies(me: Fighter, foe: Fighter, choice: Choice, reply: Choice) -> tuple[Fighter, Fighter]:
    """The two with other choices, to play on without changing these."""
    events = me.events.copy()
    return replace(me, choice=choice, events=events), replace(foe, choice=reply, events=events)
