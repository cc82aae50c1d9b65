"""Spending skill points and gold. Neither costs a turn, and the opponent learns of it only on the next."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from engine.model.errors import RuleError
from engine.model.fitting import slots_taken
from engine.model.lane import BLUE, Side
from engine.model.patch import Patch
from engine.model.state import Champion, State
from engine.model.units import fixed


def learnable(state: State, side: Side) -> list[str]:
    me = state.team(side).champion
    if me.skill_points <= 0 or state.outcome:
        return []
    highest = highest_ranks(state.patch, me.id, me.level)
    return [slot for slot, most in highest.items() if me.ranks.get(slot, 0) < most]


def recommended_skill(state: State, side: Side) -> str | None:
    """Each skill once, and then by the champion's order."""
    me, offered = state.team(side).champion, learnable(state, side)
    if not offered:
        return None
    order = state.patch.balance.champions[me.id].skill_order
    return min(offered, key=lambda slot: (slot != order[0] and slot in me.ranks, order.index(slot)))


@lru_cache(maxsize=1024)
def highest_ranks(patch: Patch, champion: str, level: int) -> Mapping[str, int]:
    skills = patch.balance.champions[champion].skills
    return {slot: sum(level >= needed for needed in skill.rank_levels) for slot, skill in skills.items()}


def learn(state: State, side: Side, slot: str) -> State:
    if slot not in learnable(state, side):
        raise RuleError(f"{side} cannot learn {slot!r} now")
    me = state.team(side).champion
    return _changed_in_secret(state, side, replace(me, ranks={**me.ranks, slot: me.ranks.get(slot, 0) + 1}))


def is_shopping(state: State, side: Side) -> bool:
    return state.team(side).champion.away == state.patch.balance.recall.away_turns and not state.outcome


def can_carry(patch: Patch, items: tuple[str, ...]) -> bool:
    balance = patch.balance
    for name in set(items):
        if (limit := balance.items[name].carry_limit) and items.count(name) > limit:
            return False
    return slots_taken(balance, items) <= balance.inventory_slots


def buyable(state: State, side: Side) -> list[str]:
    if not is_shopping(state, side):
        return []
    me = state.team(side).champion
    return [
        name
        for name, item in state.patch.balance.items.items()
        if fixed(item.price) <= me.gold and can_carry(state.patch, (*me.items, name))
    ]


def recommended_item(state: State, side: Side) -> str | None:
    offered = buyable(state, side)
    wanted = state.patch.balance.champions[state.team(side).champion.id].recommended_items
    return next((name for name in wanted if name in offered), None)


def buy(state: State, side: Side, item: str) -> State:
    if item not in buyable(state, side):
        raise RuleError(f"{side} cannot buy {item!r} now")
    me = state.team(side).champion
    me = replace(me, items=(*me.items, item), gold=me.gold - fixed(state.patch.balance.items[item].price))
    stats = me.stats(state.patch)
    return _changed_in_secret(state, side, replace(me, hp=stats.max_hp, energy=stats.max_energy))


def _changed_in_secret(state: State, side: Side, champion: Champion) -> State:
    team = state.team(side)
    team = replace(team, champion=champion, seen=team.seen or team.champion)
    return replace(state, blue=team) if side == BLUE else replace(state, red=team)
