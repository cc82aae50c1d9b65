"""The first choices that somebody would try without thinking, none of which may solve a puzzle."""

from collections.abc import Callable
from random import Random

from engine.bots.forecast import Forecast, forecast
from engine.bots.normal import NormalBot
from engine.model.lane import BLUE
from engine.model.state import State
from engine.rules.vision import view

_BOT_TRIES = 8
_MEASURES: tuple[Callable[[Forecast], float], ...] = (
    lambda outlook: outlook.damage,
    lambda outlook: outlook.damage + outlook.burn,
    lambda outlook: outlook.last_hits,
)


def obvious_choices(state: State) -> set[str]:
    """The most damage or last hits that a bot forecasts, hitting the tower, and the normal bot's picks."""
    seen = view(state, BLUE)
    outlooks = forecast(seen, BLUE)
    obvious = {NormalBot().decide(seen, BLUE, Random(seed)).choice for seed in range(_BOT_TRIES)}
    obvious.update({"AA_TOWER"}.intersection(outlooks))
    for measure in _MEASURES:
        if most := max(map(measure, outlooks.values())):
            obvious.update(choice for choice, outlook in outlooks.items() if measure(outlook) == most)
    return obvious
