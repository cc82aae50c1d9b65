from random import Random

import numpy as np

from engine.bots.base import Bot
from engine.bots.evaluation import evaluate
from engine.bots.solver import Matrix, equilibrium
from engine.model.lane import BLUE, OPPONENT, Side
from engine.model.state import View
from engine.rules.offers import choices
from engine.rules.turn import resolve_offered


class HardBot(Bot):
    """Plays out every pair of choices for one turn, and draws from the equilibrium mix of that matrix."""

    def choose(self, view: View, side: Side, offered: list[str], random: Random) -> str:
        payoffs = payoff_matrix(view, side, offered, choices(view, OPPONENT[side]))
        # Among choices that are equal at their worst, prefer the one that is better on average.
        payoffs += 0.02 * payoffs.mean(axis=1, keepdims=True)
        return random.choices(offered, equilibrium(payoffs).tolist())[0]


def payoff_matrix(view: View, side: Side, own: list[str], replies: list[str]) -> Matrix:
    def payoff(choice: str, reply: str) -> float:
        pair = (choice, reply) if side == BLUE else (reply, choice)
        return evaluate(resolve_offered(view, *pair).after, side)

    return np.array([[payoff(choice, reply) for reply in replies] for choice in own], dtype=np.float64)
