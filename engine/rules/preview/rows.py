"""A choice against each of the opponent's replies. Like results share a row."""

from typing import Literal

from msgspec import Struct

from engine.model.buffs import OVER_TIME
from engine.model.errors import RuleError
from engine.model.lane import BLUE, ENEMY_TOWER, OPPONENT, Point, Side, distance
from engine.model.state import View
from engine.model.units import points
from engine.rules.fighter import Fighter
from engine.rules.growth import learnable
from engine.rules.offers import choices
from engine.rules.preview.replies import Possibility, Reply, possibilities
from engine.rules.preview.results import Result, result
from engine.rules.preview.sketches import Sketch, sketch_from_places
from engine.rules.trials import Trials, copies
from engine.rules.turn import Turn, play_from_places

MOST_ROWS = 5
_ENDINGS = {"win": 1, None: 0, "draw": 0, "loss": -1}

# What the view cannot know: how a hidden opponent has moved and changed, or where their skill points go.
Doubt = Literal["hidden", "skill_points"]


class Row(Struct, frozen=True, gc=False):
    """`replies` has the likeliest first, and the `sketch` is of that one."""

    replies: tuple[Reply, ...]
    result: Result
    sketch: Sketch


class Preview(Struct, frozen=True, gc=False):
    """`rows` run from the best case to the worst, so the replies `left_out` all end between those.

    `likeliest` is the index of the row that has the likeliest reply, and `cost` is in energy or mana.
    """

    rows: tuple[Row, ...]
    likeliest: int
    left_out: tuple[Reply, ...]
    doubt: Doubt | None
    cost: float


def preview(view: View, side: Side, choice: str) -> Preview:
    if choice not in choices(view, side):
        raise RuleError(f"{side} is not offered {choice!r}")
    alike, played = _by_result(view, side, choice)
    usual = next(iter(alike))
    kept = _picked({ended: sum(each.weight for each in group) for ended, group in alike.items()}, usual)
    rows = [
        Row(tuple(each.reply for each in alike[key]), key, sketch_from_places(side, *played[key]))
        for key in kept
    ]
    left_out = [each.reply for key in alike if key not in kept for each in alike[key]]

    me = view.team(side).champion
    move = me.kit(view.patch).choices[choice].move
    cost = points(move.cost(me.ranks.get(move.slot, 1))) if move else 0
    return Preview(tuple(rows), kept.index(usual), tuple(left_out), _doubt(view, OPPONENT[side]), cost)


def _by_result(
    view: View, side: Side, choice: str
) -> tuple[dict[Result, list[Possibility]], dict[Result, tuple[Turn, Fighter, Fighter]]]:
    """The replies that come to each result. The likeliest has its turn, and blue and red in their places."""
    alike: dict[Result, list[Possibility]] = {}
    played: dict[Result, tuple[Turn, Fighter, Fighter]] = {}
    starts: dict[tuple[str, ...], Trials] = {}
    unopposed: dict[Point | None, Result] = {}  # By where the player ends.
    is_settled = _is_settled(view, side)
    for each in possibilities(view, side):
        if each.reply.learn not in starts:
            starts[each.reply.learn] = Trials(each.state, side)
        blue, red = starts[each.reply.learn].places(choice, each.reply.choice)
        me, foe = (blue, red) if side == BLUE else (red, blue)
        place = me.at if is_settled and _keep_apart(me, foe) else None
        if not (ended := unopposed.get(place)):
            turn = play_from_places(each.state, *copies(blue, red, blue.choice, red.choice))
            ended = result(turn, side)
            played.setdefault(ended, (turn, blue, red))
            if place and not ended.ending:
                unopposed[place] = ended
        alike.setdefault(ended, []).append(each)
    return alike, played


def _is_settled(view: View, side: Side) -> bool:
    """Whether no earlier attack is still at work, and no last hits can win the opponent the match."""
    team, enemy = view.teams(side)
    buffs = team.champion.buffs + enemy.champion.buffs
    most_cs = enemy.cs + sum([len(wave.hp) for wave in team.waves])
    return most_cs < view.goals.cs_to_win and not any(buff.stat in OVER_TIME or buff.dooms for buff in buffs)


def _keep_apart(me: Fighter, foe: Fighter) -> bool:
    """Whether nobody attacks and the opponent is clear of the tower, so that their choice shows in no row."""
    if me.choice.attacks or foe.choice.attacks or foe.choice.stance == "AA_TOWER":
        return False
    return distance(foe.at, ENEMY_TOWER) > foe.patch.tower_range


def _picked(weights: dict[Result, float], usual: Result) -> list[Result]:
    """The best, the worst and the usual result, then the likeliest. A new kind of result counts double."""
    by_weight = sorted(weights, key=weights.__getitem__, reverse=True)
    kept = list(dict.fromkeys([max(by_weight, key=_merit), min(by_weight, key=_merit), usual]))
    while len(kept) < MOST_ROWS and (others := [each for each in by_weight if each not in kept]):
        kinds = set(map(_kind, kept))
        kept.append(max(others, key=lambda each: weights[each] * (1 if _kind(each) in kinds else 2)))
    return sorted(kept, key=_merit, reverse=True)


def _kind(ended: Result) -> tuple[bool, bool]:
    return ended.dealt > 0, ended.taken > 0


def _merit(ended: Result) -> tuple[int, int, int]:
    return _ENDINGS[ended.ending], ended.dealt - ended.taken, ended.cs


def _doubt(view: View, foe: Side) -> Doubt | None:
    champion = view.team(foe).champion
    if champion.hidden:
        return "hidden"
    return "skill_points" if learnable(view, foe) and not champion.away else None
