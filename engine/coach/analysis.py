"""Solving each turn of a finished match, as each player could see it."""

from collections.abc import Sequence

import numpy as np

from engine.bots.judges.network import network_for
from engine.bots.search.game import Game, Tree
from engine.bots.search.solver import Matrix, equilibrium
from engine.bots.search.turn import sensible_choices, with_points_spent
from engine.coach.retracing import retrace
from engine.coach.review import DECIDED, SideReview, Step, TurnReview, Verdict, leverage
from engine.model.lane import BLUE, OPPONENT, RED, Side
from engine.model.patch import Patch
from engine.model.state import State
from engine.rules.offers import choices
from engine.rules.turn import Turn
from engine.rules.vision import view
from engine.saving import load_state

# In chance of winning, in an even match. Less than this is within the evaluation's own error.
MATTERS = 0.03


def review_step(step: Step, patch: Patch) -> TurnReview:
    """Raises `RuleError` unless today's rules play the turn exactly as it was stored."""
    turn = retrace(step, patch)
    before, after = load_state(step.before, patch), turn.after
    chances = _thousandths(_chances([before, after], BLUE))
    blue = _game(turn, BLUE, None)
    red = _game(turn, RED, blue)
    verdicts = _judge(turn, blue, late=step.blue is None), _judge(turn, red, late=step.red is None)
    return TurnReview(after.turn, chances[0], chances[1], *verdicts)


def _game(turn: Turn, side: Side, other: Game | None) -> Game:
    """The whole matrix from that side's view. With no secrets about, both sides share one tree."""
    opponent = OPPONENT[side]
    state = with_points_spent(view(turn.before, side), (opponent,))
    choice, reply = turn.report.choice(side), turn.report.choice(opponent)
    assert choice
    assert reply
    own = list(dict.fromkeys([*sensible_choices(state, side), choice]))
    foreseeable = [reply] if reply in choices(state, opponent) else []
    replies = list(dict.fromkeys([*sensible_choices(state, opponent), *foreseeable]))
    game = Game(other.tree if other and other.state == state else Tree(state, _chances), side, own, replies)
    game.fill(range(len(own)), range(len(replies)))
    return game


def _judge(turn: Turn, game: Game, *, late: bool) -> SideReview:
    choice, reply = str(turn.report.choice(game.side)), str(turn.report.choice(OPPONENT[game.side]))
    payoffs, row = game.payoffs, game.own.index(choice)
    mix, reply_mix = equilibrium(payoffs)
    value, expected = float(mix @ payoffs @ reply_mix), float(payoffs[row] @ reply_mix)
    if reply in game.replies:
        column = payoffs[:, game.replies.index(reply)]
        got, without_a_read = float(column[row]), float(mix @ column)
    else:
        got = without_a_read = float(_chances([turn.after], game.side)[0])
    at_best = float(payoffs[row, reply_mix > 0].max())
    verdict = "late" if late else verdict_for(value, expected, at_best, got, without_a_read)
    if len(game.own) == 1:
        verdict = "forced"
    figures = _thousandths(np.array([value, expected, got]))
    return SideReview(
        verdict,
        choice,
        reply,
        figures[0],
        figures[1],
        figures[2],
        game.own,
        game.replies,
        _thousandths(mix),
        _thousandths(reply_mix),
        [_thousandths(each) for each in payoffs],
    )


def verdict_for(value: float, expected: float, at_best: float, got: float, without_a_read: float) -> Verdict:
    """`at_best` is against the kindest sound reply, and `without_a_read` what the sound mix got."""
    matters = MATTERS * leverage(value)
    paid_off = got >= value + matters and got >= without_a_read + matters / 2
    if not DECIDED < value < 1 - DECIDED and abs(got - value) < MATTERS:
        return "decided"
    if expected <= value - matters:
        return "lucky" if paid_off else "mistake" if at_best < value else "gamble"
    return "good_read" if paid_off else "outread" if got <= value - matters else "sound"


def _chances(states: Sequence[State], side: Side) -> Matrix:
    """A skill point that is still unspent will be spent, and is no lasting weakness."""
    return network_for(states[0]).chances([with_points_spent(state) for state in states], side)


def _thousandths(values: Matrix) -> list[int]:
    return [round(1000 * each) for each in values.tolist()]
