"""Where each choice takes a champion: fixed places first, then `HARASS_POS`, then chasers."""

from collections.abc import Callable
from functools import lru_cache
from math import inf

from engine.model.choices import Motion
from engine.model.lane import (
    BUSH_LEFT,
    BUSH_RIGHT,
    ENEMY_TOWER,
    MIDDLE_Y,
    OWN_TOWER,
    ROAD,
    ROAD_BOTTOM,
    ROAD_TOP,
    ROWS,
    WIDTH,
    Point,
    bush_at,
    distance,
    mirror,
    nearest_bush_cell,
    nudged,
    snap,
    step,
    walk,
)
from engine.rules.fighter import Fighter
from engine.rules.figure import Figure
from engine.rules.offers import dash_target, minion_to_pass, press_cells

EVASIVE_DASHES = frozenset({"hop", "to_minion", "swap"})
_CHASERS = frozenset({"PRESS", "ALL_IN", "pursue", "charge", "lunge"})
FOLLOWERS = _CHASERS | {"HARASS_POS"}
_TO_THE_WAVE = frozenset({"CS_SAFE", "WAIT", "BUSH_OUT", "CS_PUSH"})
_NEVER_FORWARD = frozenset({"stand", "RECALL", "MV_DODGE", "RETREAT", "blink", "hop"})
_ROUNDING_CELLS = 3


def move_both(blue: Fighter, red: Fighter) -> None:
    go_to_place(blue, red)
    go_to_place(red, blue)
    if blue.choice.motion in FOLLOWERS or red.choice.motion in FOLLOWERS:
        follow(blue, red)
    blue.ran_far = blue.choice.may_swing and has_run_far(blue)
    red.ran_far = red.choice.may_swing and has_run_far(red)


def go_to_place(me: Figure, foe: Figure) -> None:
    """The part of moving that does not depend on the opponent's choice."""
    if (go := _FIXED_PLACES.get(me.choice.motion)) and not me.away:
        me.at = go(me, foe)


def follow(blue: Figure, red: Figure) -> None:
    blue_motion, red_motion = blue.choice.motion, red.choice.motion
    if blue_motion == red_motion == "HARASS_POS":
        _space_both(blue, red)
    elif blue_motion == "HARASS_POS":
        _space(blue, red)
    elif red_motion == "HARASS_POS":
        _space(red, blue)

    if blue_motion in _CHASERS and red_motion in _CHASERS:
        _space_both(blue, red)
    elif blue_motion in _CHASERS:
        _space(blue, red)
    elif red_motion in _CHASERS:
        _space(red, blue)


def longest_follow(me: Figure) -> float:
    """The farthest that following the opponent can take this champion."""
    return _spacing(me)[2] + _ROUNDING_CELLS


def farthest_x(motion: Motion, me: Figure, foe: Figure) -> int:
    """No speed takes this champion farther down the lane, if the opponent has moved and does not follow."""
    if motion in _CHASERS:
        goal = WIDTH - min(foe.start[0], foe.at[0]) + 1  # A chaser may be nudged by a cell.
    elif motion in _TO_THE_WAVE:
        goal = max(me.ground.farm_spot[0], me.ground.push_spot[0])
    else:
        goal = OWN_TOWER[0] if motion in _NEVER_FORWARD else WIDTH
    return goal if goal > me.start[0] else me.start[0] + 1


def has_run_far(me: Figure) -> bool:
    """More than half a move. To be asked before any knockback."""
    return distance(me.start, me.at) > me.move_cells / 2


def slips_away(target: Figure) -> bool:
    """Whether the target flashes, dashes away or enters a bush."""
    motion = target.choice.motion
    return (
        motion == "blink"
        or motion in EVASIVE_DASHES
        or (motion == "BUSH_IN" and bush_at(target.start) is None)
    )


def distance_run(runner: Figure) -> float:
    """Before rounding, which would otherwise decide a chase between equally fast champions."""
    return min(runner.move_cells, distance(runner.start, OWN_TOWER))


def landing(victim: Figure, kicker: Figure, cells: int) -> Point:
    return (
        _drawn(victim, mirror(kicker.at), -cells) if cells < 0 else step(victim.at, mirror(kicker.at), -cells)
    )


def _drawn(me: Figure, toward: Point, cells: int) -> Point:
    """Where a pull or a charm ends: no nearer than an all-in would."""
    room = distance(me.at, toward) - me.patch.balance.stances.all_in_cells
    return step(me.at, toward, min(cells, room), cells) if room > 0 else me.at


def _spacing(me: Figure) -> tuple[int, float, float]:
    """The distance wanted from the opponent, the most that is accepted, and the longest walk."""
    motion, stances = me.choice.motion, me.patch.balance.stances
    if motion == "HARASS_POS":
        return me.kit.longest_range, me.kit.longest_range, me.move_cells / 2
    if motion == "PRESS":
        is_ranged = me.reach > stances.press_cells
        return press_cells(me.patch, me.reach), me.reach if is_ranged else inf, me.move_cells / 2
    if motion == "lunge":
        assert me.choice.move
        return me.reach, me.reach, me.choice.move.reach / 2
    if motion == "charge":
        assert me.choice.move
        return stances.all_in_cells, me.reach, me.choice.move.reach
    return stances.all_in_cells, me.reach, inf if motion == "pursue" else me.move_cells


def _stride(motion: Motion, start: Point, toward: Point, excess: float, budget: float) -> Point:
    """Close an excess of distance. Only `HARASS_POS` opens one, and it keeps to the road."""
    if motion == "HARASS_POS":
        x, y = step(start, toward, max(min(excess, budget), -budget), budget)
        return walk(start, (x, min(max(y, ROAD_TOP), ROAD_BOTTOM)), budget)
    return step(start, toward, min(excess, budget), budget) if excess > 0 else start


def _space(me: Figure, foe: Figure) -> None:
    wanted, accepted, budget = _spacing(me)
    motion = me.choice.motion
    loses_sight = motion in {"ALL_IN", "charge"} and slips_away(foe)
    if loses_sight or (motion == "pursue" and foe.choice.motion == "blink"):
        me.at = walk(me.start, mirror(foe.start), budget)
    else:
        me.at = _approach(motion, me.start, mirror(foe.at), wanted, accepted, budget)


@lru_cache(maxsize=8192)
def _approach(
    motion: Motion, start: Point, target: Point, wanted: int, accepted: float, budget: float
) -> Point:
    gap = distance(start, target)
    cell = _stride(motion, start, target, gap - wanted, budget)
    if gap - budget > accepted:
        return cell
    return nudged(cell, start, budget, target, accepted, ROAD if motion == "HARASS_POS" else ROWS)


def _space_both(blue: Figure, red: Figure) -> None:
    """Two of a kind split the distance, and each makes up what the other cannot walk."""
    blue_wants, blue_accepts, blue_budget = _spacing(blue)
    red_wants, red_accepts, red_budget = _spacing(red)
    blue_target, red_target = mirror(red.start), mirror(blue.start)
    gap = distance(blue.start, blue_target)
    for closer in (0, 1):
        blue_share = _share(gap - blue_wants + closer, red_budget)
        red_share = _share(gap - red_wants + closer, blue_budget)
        blue.at = _stride(blue.choice.motion, blue.start, blue_target, blue_share, blue_budget)
        red.at = _stride(red.choice.motion, red.start, red_target, red_share, red_budget)
        if blue_wants != red_wants or distance(blue.at, mirror(red.at)) <= min(blue_accepts, red_accepts):
            break
    if blue_wants != red_wants and blue.choice.motion in _CHASERS:
        # The one who wants to be nearer keeps coming after the other has stopped.
        _space(*((blue, red) if blue_wants < red_wants else (red, blue)))


def _share(excess: float, other_budget: float) -> float:
    return max(excess / 2, excess - other_budget) if excess > 0 else min(excess / 2, excess + other_budget)


def _to_farm_spot(me: Figure, _foe: Figure) -> Point:
    return walk(me.at, me.ground.farm_spot, me.move_cells)


def _to_push_spot(me: Figure, _foe: Figure) -> Point:
    return walk(me.at, me.ground.push_spot, me.move_cells)


def _sideways(me: Figure, _foe: Figure) -> Point:
    x, y = me.at
    length = min(me.patch.balance.stances.dodge_cells, me.move_cells)
    return snap(x, y + length if y < MIDDLE_Y else y - length)


def _home(me: Figure, _foe: Figure) -> Point:
    return walk(me.at, OWN_TOWER, me.move_cells)


def _into_bush(me: Figure, foe: Figure) -> Point:
    if bush_at(me.at) is None:
        return nearest_bush_cell(me.at)
    if foe.began_hidden or foe.away:
        return me.at
    level_with_foe = min(max(mirror(foe.start)[0], BUSH_LEFT), BUSH_RIGHT)
    return walk(me.at, (level_with_foe, me.at[1]), me.move_cells // 2)


def _to_enemy_tower(me: Figure, _foe: Figure) -> Point:
    excess = distance(me.at, ENEMY_TOWER) - me.reach
    if excess <= 0:
        return me.at
    return nudged(step(me.at, ENEMY_TOWER, excess), me.at, me.move_cells, ENEMY_TOWER, me.reach)


def _blink(me: Figure, _foe: Figure) -> Point:
    assert me.choice.move
    return walk(me.at, OWN_TOWER, me.choice.move.reach)


def _hop(me: Figure, _foe: Figure) -> Point:
    assert me.choice.move
    return walk(me.at, OWN_TOWER, me.choice.move.reach / 2)


def _to_minion(me: Figure, _foe: Figure) -> Point:
    assert me.choice.move
    minion = dash_target(me.at, me.ground, me.choice.move.reach)
    assert minion
    return snap(*minion.at)


def _through_minion(me: Figure, _foe: Figure) -> Point:
    assert me.choice.move
    reach = me.choice.move.reach
    minion = minion_to_pass(me.at, me.ground, reach)
    assert minion
    x, y = step(me.at, minion.at, reach, reach)
    return x, min(max(y, ROAD_TOP), ROAD_BOTTOM)


def _to_second_origin(me: Figure, _foe: Figure) -> Point:
    return me.second_origin or me.at


def _to_charmer(me: Figure, foe: Figure) -> Point:
    return _drawn(me, mirror(foe.start), me.move_cells)


_FIXED_PLACES: dict[Motion, Callable[[Figure, Figure], Point]] = {
    "CS_SAFE": _to_farm_spot,
    "WAIT": _to_farm_spot,
    "BUSH_OUT": _to_farm_spot,
    "CS_PUSH": _to_push_spot,
    "MV_DODGE": _sideways,
    "RETREAT": _home,
    "BUSH_IN": _into_bush,
    "AA_TOWER": _to_enemy_tower,
    "blink": _blink,
    "hop": _hop,
    "to_minion": _to_minion,
    "through_minion": _through_minion,
    "swap": _to_second_origin,
    "CHARMED": _to_charmer,
}
