"""The marks on a menu's buttons. Every menu needs them, so the rules run only where a mark is in question."""

from typing import Literal

from msgspec.structs import replace

from engine.model.abilities import Cause
from engine.model.choices import Choice
from engine.model.effects import FOE
from engine.model.events import Event
from engine.model.lane import BLUE, ENEMY_TOWER, OPPONENT, Place, Side, distance, mirror
from engine.model.state import State, View
from engine.rules.casting import begin_cast, release
from engine.rules.damage import settle
from engine.rules.fighter import Fighter, fighters
from engine.rules.movement import follow, go_to_place
from engine.rules.offers import choices
from engine.rules.preview.replies import by_side
from engine.rules.swings import swing, take_swings
from engine.rules.turn import resolve_offered
from engine.rules.upkeep import close_turn, open_turn

# "kill": some reply dies to this attack. The other two hold if the opponent farms, waits or is held.
Mark = Literal["kill", "tower", "last_hit"]

_MOST_MARKS = 2
_RUNS = frozenset({"ALL_IN", "RETREAT"})
# For rounding, and for a straight walk that cuts the edge of the tower's range.
_MARGIN_CELLS = 3


def marks(view: View, side: Side) -> dict[str, tuple[Mark, ...]]:
    """For each offered choice, in the menu's order."""
    if not (offered := choices(view, side)):
        return {}
    position = _Position(view, side)
    known = position.me.kit.choices
    return {name: position.marks(known[name]) for name in offered}


class _Position:
    def __init__(self, view: View, side: Side) -> None:
        self.view, self.side = view, side
        self.replies = choices(view, OPPONENT[side])
        self.quiet = self.replies[0]
        blue, red = fighters(view, *by_side(side, "WAIT", self.quiet))
        open_turn(blue, red)
        self.me, self.foe = me, foe = (blue, red) if side == BLUE else (red, blue)
        go_to_place(foe, me)
        self.nears_tower = self._nears_tower()
        # A hidden opponent's health is not known.
        self.can_aim = not (foe.began_hidden or foe.away)
        self._lethal: dict[Choice, bool] = {}
        self._under_tower: dict[str, bool] = {}

    def marks(self, choice: Choice) -> tuple[Mark, ...]:
        found: tuple[Mark, ...] = ()
        if choice.offensive and self.can_aim and self._kills(choice):
            found += ("kill",)
        if (self.nears_tower or choice.stance == "AA_TOWER") and self._ends_under_tower(choice):
            found += ("tower",)
        if choice.stance == "CS_SAFE" or (choice.stance == "CS_PUSH" and self._last_hits(choice)):
            found += ("last_hit",)
        return found[:_MOST_MARKS]

    def _within_tower(self, at: Place, margin: float = 0) -> bool:
        return distance(at, ENEMY_TOWER) <= self.view.patch.tower_range + margin

    def _nears_tower(self) -> bool:
        """Whether any place that a choice can lead to is near the enemy tower."""
        me, foe = self.me, self.foe
        places = [
            me.start,
            mirror(foe.start),
            mirror(foe.at),
            me.ground.push_spot,
            me.second_origin or me.start,
        ]
        return any(self._within_tower(at, _MARGIN_CELLS) for at in places)

    def _ends_under_tower(self, choice: Choice) -> bool:
        """Choices that move alike share the answer, unless a self-cast lends one of them speed."""
        move = choice.move
        is_hurried = choice.motion in _RUNS and move and not move.action.delivery
        key = choice.id if is_hurried else choice.gait
        if key not in self._under_tower:
            me, foe = _copies(self.me, self.foe, choice)
            if move and is_hurried:
                begin_cast(me, foe, move)
            go_to_place(me, foe)
            follow(me, foe)
            self._under_tower[key] = self._within_tower(me.at)
        return self._under_tower[key]

    def _after(self, choice: Choice, reply: str) -> State:
        return resolve_offered(self.view, *by_side(self.side, choice.id, reply)).after

    def _last_hits(self, choice: Choice) -> bool:
        return self._after(choice, self.quiet).team(self.side).cs > self.me.team.cs

    def _kills(self, choice: Choice) -> bool:
        known = self.me.kit.choices
        strongest = known.get(f"ALL_IN+{choice.move.action.id}", choice) if choice.move else known["ALL_IN"]
        if not (self._is_lethal(strongest) and self._is_lethal(choice)):
            return False
        plain = (reply for reply in self.replies if "+" not in reply)
        return any(not self._after(choice, reply).team(self.foe.side).champion.hp for reply in plain)

    def _is_lethal(self, choice: Choice) -> bool:
        if choice not in self._lethal:
            self._lethal[choice] = _would_kill(self.me, self.foe, choice)
        return self._lethal[choice]


def _copies(me: Fighter, foe: Fighter, choice: Choice) -> tuple[Fighter, Fighter]:
    events: list[Event] = []
    return replace(me, choice=choice, events=events), replace(foe, events=events)


def _would_kill(me: Fighter, foe: Fighter, choice: Choice) -> bool:
    """Whether the attack kills if all of it lands in full."""
    me, foe = _copies(me, foe, choice)
    if move := choice.move:
        begin_cast(me, foe, move)
        if move.action.delivery:
            cause = Cause(move.action.id, echo="too" if me.second_origin and move.action.echoed else None)
            release(me, foe, move, cause, (FOE,), landed=True)
    for _ in range(take_swings(me) if choice.swings else 0):
        swing(me, foe, FOE)
    settle(foe)
    if foe.buffs:  # It may bear a burn, or a mark that bursts.
        close_turn(me, foe)
    return not foe.hp
