"""Commands that spend skill points and gold. Each carries a number, so that a repeat does nothing."""

import engine
from engine import RuleError, State
from matches.core.commands import Edit, PlayerCommand
from matches.core.refusals import RefusedError


class Learn(PlayerCommand, frozen=True):
    turn: int
    skill: str
    rank: int

    def change(self, edit: Edit) -> None:
        edit.require_turn(self.turn)
        owned = edit.state.team(self.side).champion.ranks.get(self.skill, 0)
        _require_next(self.rank, owned, offered=self.skill in engine.learnable(edit.state, self.side))
        edit.state = engine.learn(edit.state, self.side, self.skill)


class _Deal(PlayerCommand, frozen=True):
    """The player's `deal`th of the match. An undo counts as one too, so no number comes round again."""

    turn: int
    deal: int

    def change(self, edit: Edit) -> None:
        edit.require_turn(self.turn)
        player = edit.play.player(self.side)
        _require_next(self.deal, player.deals, offered=engine.is_shopping(edit.state, self.side))
        try:
            edit.state = self.after(edit.state)
        except RuleError as error:
            raise RefusedError("illegal") from error
        player.deals = self.deal

    def after(self, state: State) -> State:
        raise NotImplementedError


class Buy(_Deal, frozen=True):
    item: str

    def after(self, state: State) -> State:
        return engine.buy(state, self.side, self.item)


class BuyRecommended(_Deal, frozen=True):
    def after(self, state: State) -> State:
        if not (basket := engine.recommended_basket(state, self.side)):
            raise RefusedError("illegal")
        return engine.buy(state, self.side, *basket)


class Sell(_Deal, frozen=True):
    item: str

    def after(self, state: State) -> State:
        return engine.sell(state, self.side, self.item)


class Undo(_Deal, frozen=True):
    def after(self, state: State) -> State:
        return engine.undo(state, self.side)


def _require_next(number: int, reached: int, *, offered: bool) -> None:
    if 0 < number <= reached:
        raise RefusedError("repeated")
    if number != reached + 1 or not offered:
        raise RefusedError("illegal")
