"""Taking the luck of the draw out of a bot match's result, so that fewer matches tell as much.

A bot draws its choice from a mix. A turn's luck is what the drawn pair was worth, less what the two mixes
were worth. It averages exactly zero under any evaluation, so a score less its luck has the same mean.
"""

from collections.abc import Mapping
from itertools import product

import numpy as np

from engine.bots.judges.network import network_for
from engine.model.lane import BLUE
from engine.rules.turn import Turn, resolve_offered


def blue_luck(turn: Turn, blue_mix: Mapping[str, float], red_mix: Mapping[str, float]) -> float:
    pairs = list(product(blue_mix, red_mix))
    if len(pairs) == 1:
        return 0
    outcomes = [resolve_offered(turn.before, *pair).after for pair in pairs]
    chances = network_for(turn.before).chances([turn.after, *outcomes], BLUE)
    return float(chances[0] - chances[1:] @ np.array([blue_mix[blue] * red_mix[red] for blue, red in pairs]))
