"""How one choice fares against each of the opponent's replies, by the rules' own movement and hit tables."""

from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter, ge
from typing import Any, Literal

from msgspec import Struct

from engine.model.choices import Choice
from engine.model.lane import ENEMY_TOWER, distance
from engine.rules.figure import Figure
from engine.rules.hits import Verdict, judge_move, judge_swings
from engine.rules.movement import move_both

TowerRisk = Literal["no", "maybe", "yes"]

# A figure's fields as a cache key. Champions stand in the same few places for most of a match.
Pose = tuple[Any, ...]
pose: Callable[[Figure], Pose] = attrgetter(*Figure.__struct_fields__)

_FOLLOWS_THE_OPPONENT = frozenset({"PRESS", "HARASS_POS"})


class Matchup(Struct, frozen=True, gc=False):
    """`cases` are he and the opponent after moving, wherever his attack may do most. Do not change them."""

    beats: tuple[str, ...]
    loses_to: tuple[str, ...]
    under_tower: TowerRisk
    cases: tuple[tuple[Figure, Figure], ...]


@lru_cache(maxsize=2048)
def matchup(mine: Pose, his: Pose, replies: tuple[Choice, ...]) -> Matchup:
    choice = Figure(*mine).choice
    offensive = _is_offensive(choice)
    if not choice.attacks and choice.motion not in _FOLLOWS_THE_OPPONENT:
        # Where he ends does not depend on the reply, so only attacks are worth trying.
        replies = tuple(filter(_is_offensive, replies)) or replies[:1]

    beats: list[str] = []
    loses_to: list[str] = []
    under_tower = 0
    cases: dict[tuple[float, ...], tuple[Figure, Figure]] = {}
    for reply in replies:
        me, foe = Figure(*mine), Figure(*his)
        foe.choice = reply
        move_both(me, foe)
        under_tower += distance(me.at, ENEMY_TOWER) <= me.patch.tower_range
        verdicts = _verdicts(me, foe) if choice.attacks else []
        if offensive:
            (beats if _force(verdicts[0]) >= 1 else loses_to).append(reply.id)
        elif _is_offensive(reply):
            (loses_to if _force(_verdicts(foe, me)[0]) >= 1 else beats).append(reply.id)
        stood = all(verdict.why != "caught" for verdict in verdicts)
        cases.setdefault((*map(_force, verdicts), not (me.ran_far and choice.swings), stood), (me, foe))

    # A case that another equals or betters in every way cannot be the best.
    best = [case for key, case in cases.items() if sum(all(map(ge, other, key)) for other in cases) == 1]
    risk: TowerRisk = "no" if not under_tower else "yes" if under_tower == len(replies) else "maybe"
    return Matchup(tuple(beats), tuple(loses_to), risk, tuple(best))


def _is_offensive(choice: Choice) -> bool:
    return choice.aimed or choice.swings


def _verdicts(me: Figure, foe: Figure) -> list[Verdict]:
    """On each part of his attack, the main one first."""
    move, verdicts = me.choice.move, []
    if move and move.action.delivery:
        verdicts.append(judge_move(me, foe, move))
    if me.choice.swings:
        verdicts.append(judge_swings(me, foe))
    return verdicts


def _force(verdict: Verdict) -> float:
    """A graze counts as a failed attack, though it is better than a miss."""
    if verdict.result != "hit":
        return 0
    return 0.5 if verdict.why == "too_close" else 2 if verdict.shadow == "too" else 1
