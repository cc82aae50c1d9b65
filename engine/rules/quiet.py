"""Quiet turns: those that need no click, what "keep farming" plays, and what makes it stop."""

from typing import Literal

from engine.model.events import Attack, Event, Hurt, LevelUp, Recall, Report, TowerHit, Vision
from engine.model.fitting import BRAWL
from engine.model.lane import ENEMY_TOWER, OPPONENT, SIDES, Side, distance, mirror
from engine.model.state import View
from engine.rules.field import field
from engine.rules.growth import learnable
from engine.rules.offers import choices

Interruption = Literal["damage", "threat", "vanished", "appeared", "level", "siege", "tower", "opening"]

_FARMING = frozenset({"CS_SAFE", "WAIT", "CS_PUSH"})
_WITH_A_TARGET = frozenset({"CS_SAFE", "CS_PUSH", "AA_TOWER"})
# Below this share of health, every tick of a burn or a bleed is worth a look.
_SAFE_HEALTH = 0.5


def idle_choice(view: View, side: Side, report: Report) -> str | None:
    """The recall or the wait of the turn just witnessed, if nothing can come of the next turn but more of it.

    Both champions have to be in sight, so that the answer follows from what both players know.
    """
    team, enemy = view.teams(side)
    me, foe, last = team.champion, enemy.champion, report.choice(side)
    # With an opponent in the lane, or about to be, where one waits is a choice.
    goes_on = me.channel if last == "RECALL" else last == "WAIT" and foe.away > 1 and not me.away
    if not goes_on or view.format == BRAWL or me.hidden or foe.hidden or learnable(view, side):
        return None
    offered = choices(view, side)
    if last not in offered or _WITH_A_TARGET.intersection(offered):
        return None
    if last == "WAIT" and "RECALL" in offered:
        return None
    # A skill that the opponent has yet to learn may reach further than those on their menu.
    if not foe.away and (learnable(view, OPPONENT[side]) or any(_can_attack(view, each) for each in SIDES)):
        return None
    has_news = any(isinstance(each, Recall) and each.by != side for each in report.events)
    return None if has_news or interruption(view, side, report) else last


def _can_attack(view: View, side: Side) -> bool:
    known = view.team(side).champion.kit(view.patch).choices
    return any(known[name].attacks for name in choices(view, side))


def farming_choice(view: View, side: Side) -> str | None:
    offered = choices(view, side)
    return next((choice for choice in ("CS_SAFE", "WAIT", "BUSH_OUT") if choice in offered), None)


def interruption(view: View, side: Side, report: Report) -> Interruption | None:
    """What, if anything, has changed in the turn just witnessed that a farming player should look at."""
    if any(isinstance(each, Attack) and each.by != side and each.result == "hit" for each in report.events):
        return "damage"
    for event in report.events:
        if view.format != BRAWL and _is_minor(view, side, event):
            continue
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
    return _change_of_position(view, side, report)


def _is_minor(view: View, side: Side, event: Event) -> bool:
    """A skillshot that a minion took, or a tick of what an earlier hit left on a healthy champion."""
    if isinstance(event, Hurt) and event.source not in {"minions", "tower"}:
        me = view.team(side).champion
        return me.hp >= me.stats(view.patch).max_hp * _SAFE_HEALTH
    return isinstance(event, Attack) and event.at is not None


def _change_of_position(view: View, side: Side, report: Report) -> Interruption | None:
    patch = view.patch
    team, enemy = view.teams(side)
    me, foe = team.champion, enemy.champion
    spot = field(view, side).ground.farm_spot
    # A player who farms on under the tower has been asked already.
    has_entered = view.format != BRAWL and distance(me.at, ENEMY_TOWER) <= patch.tower_range
    if distance(spot, ENEMY_TOWER) <= patch.tower_range and not has_entered:
        return "tower"
    if foe.channel == 1:
        return "opening"
    stance = (report.choice(OPPONENT[side]) or "WAIT").partition("+")[0]
    if foe.hidden or foe.away or stance in _FARMING:
        return None
    is_close = distance(me.at, mirror(foe.at)) <= foe.stats(patch).move / 2
    return "threat" if is_close else None
