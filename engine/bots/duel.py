"""Bots playing each other."""

from collections.abc import Iterator
from random import Random

from engine.bots.base import Bot
from engine.model.lane import BLUE, RED
from engine.model.state import State
from engine.rules.turn import Turn, resolve_offered
from engine.rules.vision import view, witnessed


def play_out(state: State, blue: Bot, red: Bot, random: Random) -> Iterator[Turn]:
    blue_memory = red_memory = blue_saw = red_saw = None
    while not state.outcome:
        blue_decision = blue.decide(view(state, BLUE), BLUE, random, blue_memory, blue_saw)
        red_decision = red.decide(view(state, RED), RED, random, red_memory, red_saw)
        state = red_decision.prepare(blue_decision.prepare(state, BLUE), RED)
        turn = resolve_offered(state, blue_decision.choice, red_decision.choice)
        state, blue_memory, red_memory = turn.after, blue_decision.memory, red_decision.memory
        if blue_memory or red_memory:
            blue_saw, red_saw = witnessed(turn.report, BLUE).red, witnessed(turn.report, RED).blue
        yield turn
