"""Buying, selling and undoing. A request carries its deal's number, so that a repeat does nothing."""

from collections.abc import Iterator
from contextlib import contextmanager

import engine
from engine import RuleError, Side
from matches.play import Play
from matches.refusals import RefusedError
from matches.service.table import Table, changing, require_next


def buy(*, match_id: int, side: Side, turn: int, name: str, deal: int) -> Play:
    with _dealing(match_id, side, turn, deal) as table:
        table.state = engine.buy(table.state, side, name)
    return table.play


def buy_recommended(*, match_id: int, side: Side, turn: int, deal: int) -> Play:
    with _dealing(match_id, side, turn, deal) as table:
        if not (basket := engine.recommended_basket(table.state, side)):
            raise RefusedError("illegal")
        table.state = engine.buy(table.state, side, *basket)
    return table.play


def sell(*, match_id: int, side: Side, turn: int, name: str, deal: int) -> Play:
    with _dealing(match_id, side, turn, deal) as table:
        table.state = engine.sell(table.state, side, name)
    return table.play


def undo(*, match_id: int, side: Side, turn: int, deal: int) -> Play:
    with _dealing(match_id, side, turn, deal) as table:
        table.state = engine.undo(table.state, side)
    return table.play


@contextmanager
def _dealing(match_id: int, side: Side, turn: int, deal: int) -> Iterator[Table]:
    """His `deal`th of the match. An undo counts as one too, so no number ever comes round again."""
    with changing(match_id, turn) as table:
        hand = table.play.hand(side)
        require_next(deal, hand.deals, offered=engine.is_shopping(table.state, side))
        try:
            yield table
        except RuleError as error:
            raise RefusedError("illegal") from error
        hand.deals = deal
