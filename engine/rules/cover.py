"""Whether a champion can count on minions against a skillshot on the open turn."""

from math import inf

from engine.model.choices import FORCED
from engine.model.effects import Minion
from engine.model.lane import Side, bush_at, distance, walk
from engine.model.state import State
from engine.rules.field import field


def covering_minion(state: State, side: Side) -> Minion | None:
    """The nearest of the minions that shield a champion who farms or waits, wherever it stands now."""
    me, patch = state.team(side).champion, state.patch
    stats = me.stats(patch)
    if me.away or bush_at(me.at) or stats.control in FORCED:
        return None
    ground = field(state, side).ground
    spot, cells = walk(me.at, ground.farm_spot, stats.move), patch.balance.waves.cover_cells
    nearest, least = None, inf
    for minion in ground.allies.own:
        if distance(minion.at, spot) <= cells and (gap := distance(minion.at, me.at)) < least:
            nearest, least = minion, gap
    return nearest
