"""Quiet turns: what "keep farming" plays, and what makes it stop."""

from typing import Literal

from engine.model.events import Attack, Hurt, LevelUp, Report, TowerHit, Vision
from engine.model.lane import ENEMY_TOWER, OPPONENT, Side, distance, mirror
from engine.model.state import View
from engine.rules.field import field
from engine.rules.offers import choices

Interruption = Literal["damage", "threat", "vanished", "appeared", "level", "siege", "tower", "opening"]

_FARMING = frozenset({"CS_SAFE", "WAIT", "CS_PUSH"})


def farming_choice(view: View, side: Side) -> str | None:
    offered = choices(view, side)
    return next((choice for choice in ("CS_SAFE", "WAIT", "BUSH_OUT") if choice in offered), None)


def interruption(view: View, side: Side, report: Report) -> Interruption | None:
    """What, if anything, has changed in the turn just witnessed that a farming player should look at."""
    if any(isinstance(each, Attack) and each.by != side and each.result == "hit" for each in report.events):
        return "damage"
    for event in report.events:
        own = event.by == side
        match event:
            case Attack() if not own:
                return "threat"
            case Hurt() if own:
                return "damage"
            case Vision() if not own:
                return "vanished" if event.hidden else "appeared"
            case LevelUp() if own:
                return "level"
            case TowerHit() if not own and event.source == "champion":
                return "siege"
    return _change_of_position(view, side, report.choice(OPPONENT[side]))


def _change_of_position(view: View, side: Side, foe_choice: str | None) -> Interruption | None:
    patch = view.patch
    team, enemy = view.teams(side)
    me, foe = team.champion, enemy.champion
    spot = field(patch, view.turn + 1, team.waves, enemy.waves).ground.farm_spot
    if distance(spot, ENEMY_TOWER) <= patch.tower_range:
        return "tower"
    if foe.channel == 1:
        return "opening"
    if foe.hidden or foe.away or (foe_choice or "WAIT").partition("+")[0] in _FARMING:
        return None
    is_close = distance(me.at, mirror(foe.at)) <= foe.stats(patch).move / 2
    return "threat" if is_close else None
