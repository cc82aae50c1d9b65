"""Buying, selling and undoing. A request carries its deal's number, so that a repeat does nothing."""

from collections.abc import Iterator
from contextlib import contextmanager

import engine
from engine import RuleError, Side
from matches.refusals import RefusedError
from matches.service.moves import Move
from matches.service.table import Table, require_next


@Move
def buy(table: Table, *, side: Side, turn: int, name: str, deal: int) -> None:
    with _dealing(table, side, turn, deal):
        table.state = engine.buy(table.state, side, name)


@Move
def buy_recommended(table: Table, *, side: Side, turn: int, deal: int) -> None:
    with _dealing(table, side, turn, deal):
        if not (basket := engine.recommended_basket(table.state, side)):
            raise RefusedError("illegal")
        table.state = engine.buy(table.state, side, *basket)


@Move
def sell(table: Table, *, side: Side, turn: int, name: str, deal: int) -> None:
    with _dealing(table, side, turn, deal):
        table.state = engine.sell(table.state, side, name)


@Move
def undo(table: Table, *, side: Side, turn: int, deal: int) -> None:
    with _dealing(table, side, turn, deal):
        table.state = engine.undo(table.state, side)


@contextmanager
def _dealing(table: Table, side: Side, turn: int, deal: int) -> Iterator[None]:
    """His `deal`th of the match. An undo counts as one too, so no number ever comes round again."""
    table.require_turn(turn)
    hand = table.play.hand(side)
    require_next(deal, hand.deals, offered=engine.is_shopping(table.state, side))
    try:
        yield
    except RuleError as error:
        raise RefusedError("illegal") from error
    hand.deals = deal
