"""Buying, selling and undoing. A request carries its deal's number, so that a repeat does nothing."""

from collections.abc import Iterator
from contextlib import contextmanager

import engine
from engine import RuleError, Side
from matches.refusals import RefusedError
from matches.service.editing import Edit, require_next
from matches.service.moves import PlayerMove


@PlayerMove
def buy(edit: Edit, *, side: Side, turn: int, name: str, deal: int) -> None:
    with _dealing(edit, side, turn, deal):
        edit.state = engine.buy(edit.state, side, name)


@PlayerMove
def buy_recommended(edit: Edit, *, side: Side, turn: int, deal: int) -> None:
    with _dealing(edit, side, turn, deal):
        if not (basket := engine.recommended_basket(edit.state, side)):
            raise RefusedError("illegal")
        edit.state = engine.buy(edit.state, side, *basket)


@PlayerMove
def sell(edit: Edit, *, side: Side, turn: int, name: str, deal: int) -> None:
    with _dealing(edit, side, turn, deal):
        edit.state = engine.sell(edit.state, side, name)


@PlayerMove
def undo(edit: Edit, *, side: Side, turn: int, deal: int) -> None:
    with _dealing(edit, side, turn, deal):
        edit.state = engine.undo(edit.state, side)


@contextmanager
def _dealing(edit: Edit, side: Side, turn: int, deal: int) -> Iterator[None]:
    """His `deal`th of the match. An undo counts as one too, so no number ever comes round again."""
    edit.require_turn(turn)
    hand = edit.play.hand(side)
    require_next(deal, hand.deals, offered=engine.is_shopping(edit.state, side))
    try:
        yield
    except RuleError as error:
        raise RefusedError("illegal") from error
    hand.deals = deal
