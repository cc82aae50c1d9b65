"""Spending skill points. It costs no turn, and the opponent learns of it only on the next."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from msgspec.structs import replace

from engine.model.errors import RuleError
from engine.model.lane import BLUE, Side
from engine.model.patch import Patch
from engine.model.state import Champion, State


def learnable(state: State, side: Side) -> list[str]:
    me = state.team(side).champion
    return [] if state.outcome else _open_slots(state.patch, me.id, me.level, me.ranks)


def recommended_skill(state: State, side: Side) -> str | None:
    me = state.team(side).champion
    return None if state.outcome else next_skill(state.patch, me.id, me.level, me.ranks)


def learn_recommended(state: State, side: Side, keeping: Callable[[State], bool] | None = None) -> State:
    """Spends every point, or stops at one that would make `keeping` false."""
    while slot := recommended_skill(state, side):
        after = learn(state, side, slot)
        if keeping and not keeping(after) and keeping(state):
            break
        state = after
    return state


def next_skill(patch: Patch, champion: str, level: int, ranks: Mapping[str, int]) -> str | None:
    """Each skill once, and then by the champion's order."""
    offered, order = _open_slots(patch, champion, level, ranks), patch.balance.champions[champion].skill_order
    return min(
        offered, key=lambda slot: (slot != order[0] and slot in ranks, order.index(slot)), default=None
    )


def _open_slots(patch: Patch, champion: str, level: int, ranks: Mapping[str, int]) -> list[str]:
    if sum(ranks.values()) >= level:
        return []
    return [slot for slot, most in highest_ranks(patch, champion, level).items() if ranks.get(slot, 0) < most]


@lru_cache(maxsize=1024)
def highest_ranks(patch: Patch, champion: str, level: int) -> Mapping[str, int]:
    skills = patch.balance.champions[champion].skills
    return {slot: sum(level >= needed for needed in skill.rank_levels) for slot, skill in skills.items()}


def learn(state: State, side: Side, slot: str) -> State:
    if slot not in learnable(state, side):
        raise RuleError(f"{side} cannot learn {slot!r} now")
    me = state.team(side).champion
    return changed_in_secret(state, side, replace(me, ranks={**me.ranks, slot: me.ranks.get(slot, 0) + 1}))


def changed_in_secret(state: State, side: Side, champion: Champion) -> State:
    team = state.team(side)
    team = replace(team, champion=champion, seen=team.seen or team.champion)
    return replace(state, blue=team) if side == BLUE else replace(state, red=team)
