"""The three wins, the turn limit and the tie rules."""

from fractions import Fraction

from engine.model.balance import Format
from engine.model.lane import BLUE, RED
from engine.model.patch import Patch
from engine.model.state import Outcome, Reason, Team, Winner

_BY_RANK: tuple[Reason, ...] = ("turn_limit", "cs", "tower", "kill")
_CS, _TOWER, _KILL = range(1, 4)


def outcome(patch: Patch, goals: Format, turn: int, blue: Team, red: Team) -> Outcome | None:
    blue_rank, red_rank = _win_rank(goals, blue, red), _win_rank(goals, red, blue)
    if blue_rank != red_rank:
        return Outcome(BLUE if blue_rank > red_rank else RED, _BY_RANK[max(blue_rank, red_rank)])
    if blue_rank or turn >= goals.turn_limit:
        return Outcome(_break_tie(patch, blue, red), _BY_RANK[blue_rank])
    return None


def _win_rank(goals: Format, team: Team, enemy: Team) -> int:
    if not enemy.champion.hp:
        return _KILL
    if not enemy.tower_hp:
        return _TOWER
    return _CS if team.cs >= goals.cs_to_win else 0


def _break_tie(patch: Patch, blue: Team, red: Team) -> Winner:
    blue_standing, red_standing = (
        (team.cs, team.tower_hp, Fraction(team.champion.hp, team.champion.stats(patch).max_hp))
        for team in (blue, red)
    )
    return "draw" if blue_standing == red_standing else BLUE if blue_standing > red_standing else RED
