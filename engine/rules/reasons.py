"""Why a choice is not offered, for people who debug. No rule reads this.

`offers` alone decides, and stops at the first answer. Here every condition is measured against its limit,
and a property test holds that a choice has an obstacle exactly when `offers` withholds it.
"""

from collections.abc import Iterable, Iterator
from math import inf
from typing import Literal

from msgspec import Struct

from engine.model.buffs import CONTROLS, find, recast_tag
from engine.model.choices import FORCED, Choice, Move, Stance
from engine.model.lane import (
    ENEMY_TOWER,
    OWN_TOWER,
    ROAD,
    Place,
    Side,
    bush_at,
    distance,
    mirror,
    nearest_bush_cell,
)
from engine.model.state import State
from engine.model.units import points
from engine.rules.field import field
from engine.rules.offers import aiming_gap, press_cells

Kind = Literal[
    "over",
    "at_base",
    "controlled",
    "not_controlled",
    "unlearned",
    "needs_buff",
    "barred_by_buff",
    "cooldown",
    "cost",
    "foe_at_base",
    "foe_hidden",
    "foe_not_hidden",
    "needs_mark",
    "out_of_range",
    "too_close",
    "in_bush",
    "not_in_bush",
    "off_road",
    "no_last_hit",
    "last_hit_due",
    "farm_spot_far",
    "no_minion",
    "minion_far",
    "bush_far",
    "tower_far",
    "home_far",
    "no_recalls",
]


class Obstacle(Struct, frozen=True):
    """`amount` is what was measured and `limit` what the rule asks. `name` is a buff's or a control's."""

    kind: Kind
    amount: float = 0
    limit: float = 0
    name: str = ""


_Obstacles = Iterator[Obstacle]


def obstacles(state: State, side: Side) -> dict[str, tuple[Obstacle, ...]]:
    """For every choice of that side's kit, all that stands in its way."""
    survey = _Survey(state, side)
    kit = survey.me.kit(state.patch)
    return {name: tuple(dict.fromkeys(survey.of(choice))) for name, choice in kit.choices.items()}


def _when(holds: object, kind: Kind, name: str | None = None) -> _Obstacles:
    if holds:
        yield Obstacle(kind, name=name or "")


def _beyond(gap: float, limit: float, kind: Kind = "out_of_range") -> _Obstacles:
    if gap > limit:
        yield Obstacle("no_minion") if gap == inf else Obstacle(kind, gap, limit)


class _Survey:
    def __init__(self, state: State, side: Side) -> None:
        team, enemy = state.teams(side)
        self.patch, self.turn, self.is_over = state.patch, state.turn + 1, state.outcome is not None
        self.me, self.foe = team.champion, enemy.seen or enemy.champion
        self.stats = self.me.stats(self.patch)
        self.lane = field(state, side)
        self.gap = distance(self.me.at, mirror(self.foe.at))
        self.forced = FORCED.get(self.stats.control)

    def of(self, choice: Choice) -> _Obstacles:
        if self.is_over or self.me.away:
            yield from _when(self.is_over or choice.id != "WAIT", "over" if self.is_over else "at_base")
            return
        if choice.move:
            yield from self._unready(choice.move)
            yield from self._unaimed(choice, choice.move) if choice.aimed else self._useless(choice.move)
        if self.forced:
            yield from _when(choice.stance != self.forced, "controlled", self.stats.control)
        elif choice.stance:
            yield from self._out_of_place(choice.stance)
        if choice.swings and not choice.move and choice.stance != "ALL_IN":
            yield from self._unreached(self.stats.reach)

    def _unready(self, move: Move) -> _Obstacles:
        me, action = self.me, move.action
        yield from _when(move.source == "skill" and move.slot not in me.ranks, "unlearned")
        for tag in filter(None, (recast_tag(move.slot) if action.recast else None, action.only_during)):
            yield from _when(not find(me.buffs, tag), "needs_buff", tag)
        if action.not_during:
            yield from _when(find(me.buffs, action.not_during), "barred_by_buff", action.not_during)
        for control in CONTROLS:
            is_under = any(buff.stat == control for buff in me.buffs)
            yield from _when(is_under and not move.works_under(control), "controlled", control)
        if not action.recast and (wait := me.ready_on.get(move.slot, 0) - self.turn) > 0:
            yield Obstacle("cooldown", wait)
        if move.highest_cost and me.energy < (cost := move.cost(me.ranks.get(move.slot, 1))):
            yield Obstacle("cost", points(me.energy), points(cost))

    def _unaimed(self, choice: Choice, move: Move) -> _Obstacles:
        action, foe = move.action, self.foe
        if foe.away:
            yield Obstacle("foe_at_base")
            return
        yield from _when(foe.hidden != choice.blind, "foe_hidden" if foe.hidden else "foe_not_hidden")
        if action.needs_mark:
            yield from _when(not find(foe.buffs, action.needs_mark), "needs_mark", action.needs_mark)
        origin = None if self.forced else self.stats.second_origin
        yield from _beyond(aiming_gap(move, foe, self.gap, origin), move.reach)

    def _useless(self, move: Move) -> _Obstacles:
        action = move.action
        if action.delivery or self.forced:
            return
        if action.dash == "to_minion":
            yield from self._no_minion((each.at for each in self.lane.ground.allies.own), move.reach)
        if action.dash == "through_minion":
            yield from self._no_minion((each.at for each in self.lane.ground.enemies.opposed), move.reach)
        if action.opens_fire:
            yield from self._unreached(self.stats.reach)
        yield from _when(action.scouts and not self.foe.hidden, "foe_not_hidden")

    def _out_of_place(self, stance: Stance) -> _Obstacles:
        at, move, patch = self.me.at, self.stats.move, self.patch
        match stance:
            case "CS_SAFE" | "WAIT" | "CS_PUSH":
                yield from _when(True, "in_bush") if bush_at(at) else self._unfarmed(stance)
            case "BUSH_OUT":
                yield from _when(not bush_at(at), "not_in_bush")
            case "PRESS" | "HARASS_POS" | "ALL_IN":
                yield from self._unapproached(stance)
            case "MV_DODGE":
                yield from _when(at[1] not in ROAD, "off_road")
            case "BUSH_IN":
                yield from _beyond(distance(at, nearest_bush_cell(at)), move / 2, "bush_far")
            case "AA_TOWER":
                yield from _beyond(distance(at, ENEMY_TOWER), move, "tower_far")
            case "RECALL":
                yield from _when(self.me.recalls >= patch.balance.recall.per_match, "no_recalls")
                yield from _beyond(distance(at, OWN_TOWER), patch.tower_range, "home_far")
            case "STUNNED" | "CHARMED" | "AIRBORNE":
                yield Obstacle("not_controlled")

    def _unfarmed(self, stance: Stance) -> _Obstacles:
        ground, step = self.lane.ground, self.stats.move / 2
        if stance == "CS_PUSH":
            return self._no_minion((each.at for each in ground.enemies.opposed), step)
        unsafe = [
            *_when(self.lane.weakest > self.stats.swing_damage, "no_last_hit"),
            *_beyond(distance(self.me.at, ground.farm_spot), step, "farm_spot_far"),
        ]
        return iter(unsafe) if stance == "CS_SAFE" else _when(not unsafe, "last_hit_due")

    def _unapproached(self, stance: Stance) -> _Obstacles:
        reach = self.stats.reach
        if found := list(self._unreached(self.stats.move + reach if stance == "ALL_IN" else inf)):
            yield from found
        elif stance == "PRESS" and self.gap <= (near := press_cells(self.patch, reach)):
            yield Obstacle("too_close", self.gap, near)

    def _unreached(self, reach: float) -> _Obstacles:
        if self.foe.away or self.foe.hidden:
            return _when(True, "foe_at_base" if self.foe.away else "foe_hidden")
        return _beyond(self.gap, reach)

    def _no_minion(self, places: Iterable[Place], reach: float) -> _Obstacles:
        return _beyond(min((distance(self.me.at, at) for at in places), default=inf), reach, "minion_far")
