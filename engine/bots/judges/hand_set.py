"""A hand-set estimate of who is winning: the yardstick for the fitted one, and where its fitting starts."""

from collections.abc import Sequence
from math import sqrt, tanh

import numpy as np

from engine.bots.search.solver import Matrix
from engine.model.buffs import find, recast_tag
from engine.model.lane import ENEMY_TOWER, OPPONENT, Side, distance
from engine.model.state import State
from engine.model.units import points
from engine.rules.field import field


def hand_set_judge(states: Sequence[State], side: Side) -> Matrix:
    return np.array([(1 + _evaluate(state, side)) / 2 for state in states])


def _evaluate(state: State, side: Side) -> float:
    """From -1, a loss for that side, to 1, a win."""
    if state.outcome:
        return 0 if state.outcome.winner == "draw" else 1 if state.outcome.winner == side else -1
    return 0.95 * tanh(_standing(state, side) - _standing(state, OPPONENT[side]))


def _standing(state: State, side: Side) -> float:
    team = state.team(side)
    patch, goals, me = state.patch, state.goals, team.champion
    stats = me.stats(patch)
    burning = sum(buff.value * buff.turns for buff in me.buffs if buff.stat == "burn")
    regenerating = sum(buff.value * buff.turns * 0.6 for buff in me.buffs if buff.stat == "hp_regen")
    max_hp = points(stats.max_hp)
    health = min(max(points(me.hp) - burning + regenerating, 1), max_hp) / max_hp
    tower = points(team.tower_hp) / goals.tower_hp
    race = team.cs / goals.cs_to_win

    score = 2.2 * sqrt(health) + 0.035 * team.cs + race * (1 + race) + 1.2 * sqrt(tower)
    score += 0.0005 * points(me.experience) + 0.0002 * points(me.energy)
    score += 0.04 * sum(patch.balance.items[name].consumable for name in me.items)
    score -= sum(
        min(0.004 * (ready - state.turn), 0.1) for ready in me.ready_on.values() if ready > state.turn + 1
    )
    score += 0.12 * (find(me.buffs, recast_tag("Q")) is not None)

    # A recall is worth the health and the shopping that it brings, and some of that counts on the way there.
    if me.recalls < patch.balance.recall.per_match:
        worth = 2.2 * (1 - sqrt(health)) + 0.0002 * points(me.gold) - 0.5
        score += max(worth, 0) * (me.channel / patch.balance.recall.channel_turns)
    else:
        score += 0.0002 * points(me.gold) - 0.5

    ground = field(state, side).ground
    if not me.away:
        score -= 0.004 * max(distance(me.at, ground.farm_spot) - stats.move / 2, 0) * health
        if distance(me.at, ENEMY_TOWER) <= patch.tower_range and not ground.allies.under_tower:
            score -= 0.1
    return score
