"""Bots playing each other."""

from collections.abc import Iterator
from random import Random

from engine.bots.base import Bot
from engine.model.lane import BLUE, RED
from engine.model.state import State
from engine.rules.turn import Turn, resolve_offered
from engine.rules.vision import view


def play_out(state: State, blue: Bot, red: Bot, random: Random) -> Iterator[Turn]:
    while not state.outcome:
        blue_decision = blue.decide(view(state, BLUE), BLUE, random)
        red_decision = red.decide(view(state, RED), RED, random)
        state = red_decision.prepare(blue_decision.prepare(state, BLUE), RED)
        turn = resolve_offered(state, blue_decision.choice, red_decision.choice)
        state = turn.after
        yield turn
