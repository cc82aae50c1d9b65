"""A program's turn: its deals, skill points and choice, stored together or not at all."""

import engine
from engine import Preparation
from matches.core.commands import Command, Edit
from matches.core.refusals import RefusedError
from matches.core.spending import Buy, Learn, Sell
from matches.core.turns import Choose


class NotOfferedError(RefusedError):
    """`part` is "sell", "buy" or "learn", and `name` the item or skill."""

    def __init__(self, part: str, name: str) -> None:
        super().__init__("illegal")
        self.part, self.name = part, name


class WholeTurn(Choose, frozen=True):
    """Unlike a person's choice it is final, so that a repeat cannot spend twice."""

    preparation: Preparation = Preparation()

    def change(self, edit: Edit) -> None:
        edit.require_turn(self.turn)
        side, turn, player = self.side, self.turn, edit.play.player(self.side)
        if player.choice:
            raise RefusedError("repeated")
        for item in self.preparation.sell:
            _spend(edit, Sell(side, turn, player.deals + 1, item), "sell", item)
        for item in self.preparation.buy:
            _spend(edit, Buy(side, turn, player.deals + 1, item), "buy", item)
        for skill in self.preparation.learn:
            rank = edit.state.team(side).champion.ranks.get(skill, 0) + 1
            _spend(edit, Learn(side, turn, skill, rank), "learn", skill)
        # A point waits a turn if its rank would cost the champion the choice, as by a dearer cast.
        edit.state = engine.learn_recommended(
            edit.state, side, keeping=lambda state: self.choice in edit.play.offered(state, side)
        )
        super().change(edit)


def _spend(edit: Edit, command: Command, part: str, name: str) -> None:
    try:
        command.change(edit)
    except RefusedError as refusal:
        raise NotOfferedError(part, name) from refusal
