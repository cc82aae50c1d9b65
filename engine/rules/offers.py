"""Which choices a player has. Only what that player knows is read."""

from engine.model.buffs import find, recast_tag
from engine.model.choices import BASIC_ATTACK, KITE, Choice, Move
from engine.model.effects import Minion
from engine.model.lane import (
    ENEMY_TOWER,
    OWN_TOWER,
    ROAD_BOTTOM,
    ROAD_TOP,
    Point,
    Side,
    bush_at,
    distance,
    mirror,
    nearest_bush_cell,
)
from engine.model.state import Champion, State
from engine.model.stats import Stats
from engine.rules.field import Field, field


def choices(state: State, side: Side) -> list[str]:
    """The ids of that side's legal choices: at least one, until the match is over."""
    if state.outcome:
        return []
    team, enemy = state.teams(side)
    me, foe = team.champion, enemy.seen or enemy.champion
    if me.away:
        return ["WAIT"]

    patch, turn = state.patch, state.turn + 1
    stats, kit, lane = me.stats(patch), me.kit(patch), field(patch, turn, team.waves, enemy.waves)
    gap = distance(me.at, mirror(foe.at))
    visible = not (foe.hidden or foe.away)

    offered = _stances(state, me, stats, lane, gap if visible else None)
    if visible and gap <= stats.reach:
        offered.append(BASIC_ATTACK)
        if KITE in kit.choices:
            offered.append(KITE)
    for move, variants in kit.moves:
        if (move.source != "skill" or move.slot in me.ranks) and is_ready(me, move, turn):
            for choice in variants:
                if (choice.stance is None or choice.stance in offered) and (
                    _can_aim(choice, move, foe, gap)
                    if choice.aimed
                    else choice.motion != "to_minion" or dash_target(me.at, lane, move.reach)
                ):
                    offered.append(choice.id)
    return offered


def is_ready(me: Champion, move: Move, turn: int) -> bool:
    action = move.action
    if action.recast:
        if not (me.buffs and find(me.buffs, recast_tag(move.slot))):
            return False
    elif me.ready_on.get(move.slot, 0) > turn or (action.not_during and find(me.buffs, action.not_during)):
        return False
    return me.energy >= move.cost(me.ranks.get(move.slot, 1))


def dash_target(start: Point, lane: Field, reach: int) -> Minion | None:
    """His nearest caster in range, else his nearest melee minion."""
    best, best_rank = None, (True, reach + 1.0)
    for minion in lane.allies.own:
        gap = distance(start, minion.at)
        if gap <= reach and (minion.melee, gap) < best_rank:
            best, best_rank = minion, (minion.melee, gap)
    return best


def timeout_choice(state: State, side: Side) -> str:
    """What a player does who runs out of time. `WAIT` need not be on his menu."""
    patch, me = state.patch, state.team(side).champion
    is_low = me.hp < me.stats(patch).max_hp * patch.balance.stances.timeout_retreat_share
    in_danger = is_low or distance(me.at, ENEMY_TOWER) <= patch.tower_range
    return "RETREAT" if in_danger and not me.away else "WAIT"


def _stances(state: State, me: Champion, stats: Stats, lane: Field, gap: float | None) -> list[str]:
    patch, at, half_move = state.patch, me.at, stats.move / 2
    in_bush = bush_at(at) is not None
    offered = ["BUSH_OUT"] if in_bush else _farming_stances(at, stats, lane)
    if gap is not None:
        if gap > patch.balance.stances.press_cells:
            offered.append("PRESS")
        offered.append("HARASS_POS")
        if gap <= stats.move + stats.reach:
            offered.append("ALL_IN")
    if ROAD_TOP <= at[1] <= ROAD_BOTTOM:
        offered.append("MV_DODGE")
    offered.append("RETREAT")
    if in_bush or distance(at, nearest_bush_cell(at)) <= half_move:
        offered.append("BUSH_IN")
    if distance(at, ENEMY_TOWER) <= stats.move:
        offered.append("AA_TOWER")
    if me.recalls < patch.balance.recall.per_match and distance(at, OWN_TOWER) <= patch.tower_range:
        offered.append("RECALL")
    return offered


def _farming_stances(at: Point, stats: Stats, lane: Field) -> list[str]:
    half_move = stats.move / 2
    last_hit_due = lane.after_fire and min(lane.after_fire) <= stats.swing_damage
    safe = "CS_SAFE" if last_hit_due and distance(at, lane.farm_spot) <= half_move else "WAIT"
    for minion in lane.enemies.opposed:
        if minion.wave == 0 and distance(at, minion.at) <= half_move:
            return [safe, "CS_PUSH"]
    return [safe]


def _can_aim(choice: Choice, move: Move, foe: Champion, gap: float) -> bool:
    action = move.action
    if foe.away or foe.hidden != choice.blind:
        return False
    if action.needs_mark and not find(foe.buffs, action.needs_mark):
        return False
    return gap <= move.reach or (action.homing and action.recast)
