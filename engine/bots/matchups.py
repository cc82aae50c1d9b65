"""How choices fare against each of the opponent's replies, by the rules' own movement and hit tables."""

from functools import lru_cache
from operator import attrgetter, ge
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.model.choices import Choice
from engine.model.lane import ENEMY_TOWER, Point, distance
from engine.rules.figure import Figure
from engine.rules.hits import Verdict, judge_move, judge_swings
from engine.rules.movement import FOLLOWERS, follow, go_to_place, has_run_far, longest_follow

TowerRisk = Literal["no", "maybe", "yes"]

_pose = attrgetter(*Figure.__struct_fields__)
_Meeting = tuple[Figure, Figure]  # The player and the opponent, after both have moved.
_Merits = tuple[float, float, bool, bool]  # Force of the move and the swings; no long run; no runner.


class Case(Struct, frozen=True, gc=False):
    """Where the player and the opponent end after one reply."""

    at: Point
    ran_far: bool
    reply: Choice
    foe_at: Point


class Matchup(Struct, frozen=True, gc=False):
    """`cases` are those in which the attack may do most; for any other choice, one that will do."""

    beats: tuple[str, ...]
    loses_to: tuple[str, ...]
    under_tower: TowerRisk
    cases: tuple[Case, ...]


class MatchupTable:
    """One position, in which choices that move alike share the work of moving."""

    def __init__(self, me: Figure, foe: Figure, replies: tuple[Choice, ...]) -> None:
        self._me, self._foe, self._replies = Figure(*_pose(me)), Figure(*_pose(foe)), replies
        # The opponent after each reply's move, as far as that does not depend on the player's choice.
        foes = [replace(self._foe, choice=reply) for reply in replies]
        for each in foes:
            go_to_place(each, me)
        self._targets = list({each.choice.gait: each for each in foes}.values())
        self._meetings: dict[tuple[str, int], list[_Meeting]] = {}
        self._known: dict[tuple[Choice, int], Matchup] = {}

    def matchup(self, choice: Choice, move_cells: int) -> Matchup:
        known = self._known.get((choice, move_cells))
        if known is None:
            me = replace(self._me, choice=choice, move_cells=move_cells)
            go_to_place(me, self._foe)
            known = self._known[choice, move_cells] = self._attack(me) if choice.attacks else self._avoid(me)
        return known

    def _meet_all(self, me: Figure) -> list[_Meeting]:
        key = me.choice.gait, me.move_cells
        if key not in self._meetings:
            self._meetings[key] = [_meet(me, foe) for foe in self._targets]
        return self._meetings[key]

    def _avoid(self, me: Figure) -> Matchup:
        """Only an attack has to know where a follower ends, unless that may be under the tower."""
        beyond_tower = distance(me.at, ENEMY_TOWER) - me.patch.tower_range
        risk: TowerRisk = "no" if beyond_tower > 0 else "yes"
        if me.choice.motion in FOLLOWERS and beyond_tower <= longest_follow(me):
            risk = _tower_risk(self._meet_all(me))
        return Matchup((), (), risk, (Case(me.at, has_run_far(me), self._foe.choice, self._foe.at),))

    def _attack(self, setting_out: Figure) -> Matchup:
        choice, meetings = setting_out.choice, self._meet_all(setting_out)
        move = choice.move if choice.move and choice.move.action.delivery else None
        landed: set[str] = set()
        cases: dict[_Merits, _Meeting] = {}
        for meeting in meetings:
            me, foe = meeting
            me.choice = choice
            cast, swung, fresh, stood = 0.0, 0.0, True, True
            if move:
                verdict = judge_move(me, foe, move)
                cast, stood = _force(verdict), verdict.why != "caught"
            if choice.swings:
                verdict = judge_swings(me, foe)
                swung, fresh, stood = _force(verdict), not has_run_far(me), stood and verdict.why != "caught"
            if (cast if move else swung) >= 1:
                landed.add(foe.choice.gait)
            cases.setdefault((cast, swung, fresh, stood), meeting)

        replies = self._replies if choice.offensive else ()
        beats = tuple([reply.id for reply in replies if reply.gait in landed])
        loses_to = tuple([reply.id for reply in replies if reply.gait not in landed])
        best = map(cases.__getitem__, _unbettered(tuple(cases)))
        found = tuple([Case(me.at, has_run_far(me), foe.choice, foe.at) for me, foe in best])
        return Matchup(beats, loses_to, _tower_risk(meetings), found)


def _meet(me: Figure, foe: Figure) -> _Meeting:
    if me.choice.motion in FOLLOWERS or foe.choice.motion in FOLLOWERS:
        me, foe = replace(me), replace(foe)
        follow(me, foe)
    return me, foe


def _tower_risk(meetings: list[_Meeting]) -> TowerRisk:
    tower_range = meetings[0][0].patch.tower_range
    under = {distance(me.at, ENEMY_TOWER) <= tower_range for me, _ in meetings}
    return "no" if True not in under else "maybe" if False in under else "yes"


@lru_cache(maxsize=1024)
def _unbettered(cases: tuple[_Merits, ...]) -> tuple[_Merits, ...]:
    """A case that another equals or betters in every way cannot be the best."""
    return tuple(case for case in cases if sum(all(map(ge, other, case)) for other in cases) == 1)


def _force(verdict: Verdict) -> float:
    """A graze counts as a failed attack, though it is better than a miss."""
    if verdict.result != "hit":
        return 0
    return 0.5 if verdict.why == "too_close" else 2 if verdict.echo == "too" else 1
