"""Where each choice takes a champion: fixed places first, then `HARASS_POS`, then chasers."""

from collections.abc import Callable
from math import inf

from engine.model.choices import Motion
from engine.model.lane import (
    BUSH_LEFT,
    BUSH_RIGHT,
    ENEMY_TOWER,
    MIDDLE_Y,
    OWN_TOWER,
    ROAD_BOTTOM,
    ROAD_TOP,
    Point,
    bush_at,
    distance,
    mirror,
    nearest_bush_cell,
    snap,
    step,
    walk,
)
from engine.rules.fighter import Fighter
from engine.rules.offers import dash_target

_CHASERS = frozenset({"PRESS", "ALL_IN", "pursue"})


def move_both(blue: Fighter, red: Fighter) -> None:
    blue_motion, red_motion = blue.choice.motion, red.choice.motion
    if (go := _FIXED_PLACES.get(blue_motion)) and not blue.was.away:
        blue.at = go(blue, red)
    if (go := _FIXED_PLACES.get(red_motion)) and not red.was.away:
        red.at = go(red, blue)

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


def slips_away(target: Fighter) -> bool:
    """Whether he flashes, dashes to a minion or enters a bush."""
    motion = target.choice.motion
    return motion in {"blink", "to_minion"} or (motion == "BUSH_IN" and bush_at(target.was.at) is None)


def distance_run(runner: Fighter) -> float:
    """Before rounding, which would otherwise decide a chase between equally fast champions."""
    return min(runner.stats.move, distance(runner.was.at, OWN_TOWER))


def apply_knockbacks(blue: Fighter, red: Fighter) -> None:
    blue.at, red.at = _thrown(blue, red), _thrown(red, blue)


def _thrown(victim: Fighter, kicker: Fighter) -> Point:
    return step(victim.at, mirror(kicker.at), -victim.thrown) if victim.thrown else victim.at


def _spacing(me: Fighter) -> tuple[int, float, float]:
    """The distance that he wants from the opponent, the most that he accepts, and how far he can go."""
    motion, stances = me.choice.motion, me.patch.balance.stances
    if motion == "HARASS_POS":
        return me.kit.longest_range, me.kit.longest_range, me.stats.move / 2
    if motion == "PRESS":
        return stances.press_cells, inf, me.stats.move / 2
    return stances.all_in_cells, me.stats.reach, inf if motion == "pursue" else me.stats.move


def _stride(me: Fighter, toward: Point, excess: float, budget: float) -> Point:
    """Close an excess of distance. Only `HARASS_POS` opens one, and it keeps to the road."""
    motion, start = me.choice.motion, me.was.at
    limit = inf if motion == "pursue" else me.stats.move
    if motion == "HARASS_POS":
        x, y = step(start, toward, max(min(excess, budget), -budget), limit)
        return walk(start, (x, min(max(y, ROAD_TOP), ROAD_BOTTOM)), limit)
    return step(start, toward, min(excess, budget), limit) if excess > 0 else start


def _space(me: Fighter, foe: Fighter) -> None:
    wanted, accepted, budget = _spacing(me)
    motion = me.choice.motion
    if (motion == "ALL_IN" and slips_away(foe)) or (motion == "pursue" and foe.choice.motion == "blink"):
        me.at = walk(me.was.at, mirror(foe.was.at), budget)
        return
    target = mirror(foe.at)
    excess = distance(me.was.at, target) - wanted
    me.at = _stride(me, target, excess, budget)
    if excess < budget and distance(me.at, target) > accepted:
        # Rounding toward his tower took him out of the range that he came for.
        me.at = _stride(me, target, excess + 1, budget)


def _space_both(blue: Fighter, red: Fighter) -> None:
    """Two of a kind split the distance, and each makes up what the other cannot walk."""
    blue_wants, blue_accepts, blue_budget = _spacing(blue)
    red_wants, red_accepts, red_budget = _spacing(red)
    gap = distance(blue.was.at, mirror(red.was.at))
    for closer in (0, 1):
        blue.at = _stride(
            blue, mirror(red.was.at), _share(gap - blue_wants + closer, red_budget), blue_budget
        )
        red.at = _stride(red, mirror(blue.was.at), _share(gap - red_wants + closer, blue_budget), red_budget)
        if blue_wants != red_wants or distance(blue.at, mirror(red.at)) <= min(blue_accepts, red_accepts):
            break
    if blue_wants != red_wants and blue.choice.motion in _CHASERS:
        # The one who wants to be nearer keeps coming after the other has stopped.
        _space(*((blue, red) if blue_wants < red_wants else (red, blue)))


def _share(excess: float, other_budget: float) -> float:
    return max(excess / 2, excess - other_budget) if excess > 0 else min(excess / 2, excess + other_budget)


def _to_farm_spot(me: Fighter, _foe: Fighter) -> Point:
    return walk(me.at, me.field.farm_spot, me.stats.move)


def _to_push_spot(me: Fighter, _foe: Fighter) -> Point:
    return walk(me.at, me.field.push_spot, me.stats.move)


def _sideways(me: Fighter, _foe: Fighter) -> Point:
    x, y = me.at
    length = min(me.patch.balance.stances.dodge_cells, me.stats.move)
    return snap(x, y + length if y < MIDDLE_Y else y - length)


def _home(me: Fighter, _foe: Fighter) -> Point:
    return walk(me.at, OWN_TOWER, me.stats.move)


def _into_bush(me: Fighter, foe: Fighter) -> Point:
    if bush_at(me.at) is None:
        return nearest_bush_cell(me.at)
    if foe.was.hidden or foe.was.away:
        return me.at
    level_with_foe = min(max(mirror(foe.was.at)[0], BUSH_LEFT), BUSH_RIGHT)
    return walk(me.at, (level_with_foe, me.at[1]), me.stats.move // 2)


def _to_enemy_tower(me: Fighter, _foe: Fighter) -> Point:
    excess = distance(me.at, ENEMY_TOWER) - me.stats.reach
    if excess <= 0:
        return me.at
    spot = step(me.at, ENEMY_TOWER, excess)
    return spot if distance(spot, ENEMY_TOWER) <= me.stats.reach else step(me.at, ENEMY_TOWER, excess + 1)


def _blink(me: Fighter, _foe: Fighter) -> Point:
    assert me.choice.move
    return walk(me.at, OWN_TOWER, me.choice.move.reach)


def _to_minion(me: Fighter, _foe: Fighter) -> Point:
    assert me.choice.move
    minion = dash_target(me.at, me.field, me.choice.move.reach)
    assert minion
    return snap(*minion.at)


_FIXED_PLACES: dict[Motion, Callable[[Fighter, Fighter], Point]] = {
    "CS_SAFE": _to_farm_spot,
    "WAIT": _to_farm_spot,
    "BUSH_OUT": _to_farm_spot,
    "CS_PUSH": _to_push_spot,
    "MV_DODGE": _sideways,
    "RETREAT": _home,
    "BUSH_IN": _into_bush,
    "AA_TOWER": _to_enemy_tower,
    "blink": _blink,
    "to_minion": _to_minion,
}
