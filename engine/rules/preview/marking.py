"""The marks on a menu's buttons. Every menu needs them, so the rules run only where a mark is in question."""

from typing import Literal

from msgspec.structs import replace

from engine.model.choices import Choice, Motion
from engine.model.lane import ENEMY_TOWER, OPPONENT, Side, distance
from engine.model.state import View
from engine.rules.attacks import strike
from engine.rules.damage import settle
from engine.rules.fighter import Fighter
from engine.rules.minions import farm
from engine.rules.movement import FOLLOWERS, farthest_x, follow, go_to_place, has_run_far
from engine.rules.offers import choices
from engine.rules.preview.lethality import Lethality
from engine.rules.trials import Trials

# "kill": some reply dies to this attack. The other two hold if the opponent farms, waits or is held.
Mark = Literal["kill", "tower", "last_hit"]

_MOST_MARKS = 2
_RUNS = frozenset({"ALL_IN", "RETREAT"})


def marks(view: View, side: Side) -> dict[str, tuple[Mark, ...]]:
    """For each offered choice, in the menu's order."""
    if not (offered := choices(view, side)):
        return {}
    position = _Position(view, side)
    return {name: position.marks(position.known[name]) for name in offered}


class _Position:
    def __init__(self, view: View, side: Side) -> None:
        self.replies = choices(view, OPPONENT[side])
        self.trials = trials = Trials(view, side)
        self.known = trials.me.kit.choices
        # The first reply on a menu is a quiet one, which neither follows nor attacks.
        self.quiet = replace(trials.foe, choice=trials.foe.kit.choices[self.replies[0]])
        go_to_place(self.quiet, trials.me)
        # A hidden opponent's health is not known.
        self.lethality = None if trials.foe.began_hidden or trials.foe.away else Lethality(trials)
        self._far_enough: dict[Motion, bool] = {}
        self._under_tower: dict[tuple[str, int], bool] = {}

    def marks(self, choice: Choice) -> tuple[Mark, ...]:
        found: tuple[Mark, ...] = ()
        if choice.offensive and self.lethality and self._kills(choice, self.lethality):
            found += ("kill",)
        if self._may_reach_tower(choice.motion) and self._ends_under_tower(choice):
            found += ("tower",)
        may_farm = choice.stance == "CS_PUSH" or choice.motion == "through_minion"
        if choice.stance == "CS_SAFE" or (may_farm and self._last_hits(choice)):
            found += ("last_hit",)
        return found[:_MOST_MARKS]

    def _may_reach_tower(self, motion: Motion) -> bool:
        if motion not in self._far_enough:
            me = self.trials.me
            self._far_enough[motion] = (
                farthest_x(motion, me, self.quiet) >= ENEMY_TOWER[0] - me.patch.tower_range
            )
        return self._far_enough[motion]

    def _ends_under_tower(self, choice: Choice) -> bool:
        """Choices that move alike share the answer, unless a cast may lend one of them speed."""
        move = choice.move
        is_hurried = move is not None and (
            move.action.from_form is not None
            or (not move.action.delivery and (choice.motion in _RUNS or move.source == "skill"))
        )
        me = self.trials.after_cast(choice)[0] if is_hurried else self.trials.me
        key = choice.gait, me.move_cells
        if key not in self._under_tower:
            me = replace(me, choice=choice)
            _move(me, self.quiet)
            self._under_tower[key] = distance(me.at, ENEMY_TOWER) <= me.patch.tower_range
        return self._under_tower[key]

    def _last_hits(self, choice: Choice) -> bool:
        me, foe = self.trials.attempt(choice)
        foe.choice, foe.at = self.quiet.choice, self.quiet.at
        _move(me, foe)
        me.ran_far = has_run_far(me)
        if choice.attacks:
            strike(me, foe)
            settle(me)
        if not me.last_hits:
            farm(me, foe)
        return me.last_hits > 0

    def _kills(self, choice: Choice, lethality: Lethality) -> bool:
        known = self.known
        strongest = known.get(f"ALL_IN+{choice.move.action.id}", choice) if choice.move else known["ALL_IN"]
        if not (lethality.of(strongest) and lethality.of(choice)):
            return False
        plain = (reply for reply in self.replies if "+" not in reply)
        turns = (self.trials.turn(choice.id, reply) for reply in plain)
        return any(not turn.after.team(self.trials.foe.side).champion.hp for turn in turns)


def _move(me: Fighter, quiet_foe: Fighter) -> None:
    go_to_place(me, quiet_foe)
    if me.choice.motion in FOLLOWERS:
        follow(me, quiet_foe)
