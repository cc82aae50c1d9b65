"""What each of a player's choices would do, found by trying it against the opponent's plain choices."""

from typing import Literal

from msgspec import Struct

from engine.model.choices import Choice
from engine.model.events import Attack
from engine.model.lane import BLUE, ENEMY_TOWER, OPPONENT, Side, distance
from engine.model.state import View
from engine.model.units import fixed, points
from engine.rules import attacks, minions
from engine.rules.fighter import Fighter
from engine.rules.hits import judge_move, judge_swings
from engine.rules.offers import choices
from engine.rules.turn import take_positions

TowerRisk = Literal["no", "maybe", "yes"]


class Forecast(Struct, frozen=True, gc=False):
    """An attack `beats` the replies that it hits; any other choice, the attacks that it foils.

    `damage` is the best case. `burn` is the damage over time that it would start.
    """

    cost: float
    beats: tuple[str, ...]
    loses_to: tuple[str, ...]
    under_tower: TowerRisk
    damage: float = 0
    burn: float = 0
    can_kill: bool = False
    last_hits: int = 0


def forecast(view: View, side: Side) -> dict[str, Forecast]:
    """A forecast for each offered choice, in the menu's order."""
    team, enemy = view.teams(side)
    own, theirs = team.champion.kit(view.patch).choices, enemy.champion.kit(view.patch).choices
    replies = [theirs[reply] for reply in choices(view, OPPONENT[side]) if "+" not in reply]
    if enemy.champion.hidden:
        replies = [reply for reply in replies if reply.attacks or reply.id == "BUSH_IN"]
    return {choice: _forecast(view, side, own[choice], replies) for choice in choices(view, side)}


def _forecast(view: View, side: Side, choice: Choice, replies: list[Choice]) -> Forecast:
    offensive = _is_offensive(choice)
    if not offensive and choice.motion not in {"PRESS", "HARASS_POS"}:
        # Where he ends does not depend on the reply, so only attacks are worth trying.
        replies = [reply for reply in replies if _is_offensive(reply)] or replies[:1]

    beats: list[str] = []
    loses_to: list[str] = []
    under_tower, best, most_hits = 0, None, -1
    for reply in replies:
        me, foe = _positions(view, side, choice.id, reply.id)
        under_tower += distance(me.at, ENEMY_TOWER) <= view.patch.tower_range
        hits = _hits(me, foe) if offensive else []
        if offensive:
            (beats if hits[0] else loses_to).append(reply.id)
        elif _is_offensive(reply):
            (loses_to if _hits(foe, me)[0] else beats).append(reply.id)
        if sum(hits) > most_hits:
            best, most_hits = (me, foe), sum(hits)

    assert best
    me, foe = best
    cost = points(choice.move.cost(me.was.ranks.get(choice.move.slot, 1))) if choice.move else 0
    risk: TowerRisk = "no" if not under_tower else "yes" if under_tower == len(replies) else "maybe"
    if choice.attacks:
        attacks.strike(me, foe)
    minions.farm(me, foe)
    damage = sum(event.damage for event in me.events if isinstance(event, Attack))
    burns = [buff for buff in foe.buffs if buff.stat == "burn"]
    burn = sum(buff.value * buff.turns for buff in burns if buff not in foe.was.buffs)
    this_turn = fixed(damage + sum(buff.value for buff in burns))
    can_kill = offensive and most_hits > 0 and this_turn >= foe.was.hp
    return Forecast(cost, tuple(beats), tuple(loses_to), risk, damage, burn, can_kill, me.last_hits)


def _is_offensive(choice: Choice) -> bool:
    return choice.aimed or choice.swings


def _positions(view: View, side: Side, choice: str, reply: str) -> tuple[Fighter, Fighter]:
    if side == BLUE:
        return take_positions(view, choice, reply)
    foe, me = take_positions(view, reply, choice)
    return me, foe


def _hits(me: Fighter, foe: Fighter) -> list[bool]:
    """Whether each part of his attack lands, the main one first."""
    choice, verdicts = me.choice, []
    if choice.aimed and choice.move:
        verdicts.append(judge_move(me, foe, choice.move.action, choice.move.reach))
    if choice.swings:
        verdicts.append(judge_swings(me, foe))
    return [verdict.result == "hit" for verdict in verdicts]
