"""Which choices a player has. Only what that player knows is read."""

from functools import lru_cache
from math import ceil

from msgspec import Struct

from engine.model.buffs import CONTROLS, Buffs, find, recast_tag
from engine.model.choices import BASIC_ATTACK, FORCED, KITE, PAIRING, Move, Stance, choices_with
from engine.model.effects import Minion
from engine.model.lane import (
    BLUE,
    ENEMY_TOWER,
    OWN_TOWER,
    ROAD,
    Point,
    Side,
    bush_at,
    distance,
    mirror,
    nearest_bush_cell,
)
from engine.model.patch import Kit, Patch, kit, stats
from engine.model.state import Champion, State
from engine.model.stats import Stats
from engine.recent import kept_with_team
from engine.rules.field import Field, Ground, field

# How an attack can be aimed at the opponent.
_NOT_AT_ALL, _IN_SIGHT, _BLINDLY = _AIMS = range(3)


def choices(state: State, side: Side) -> list[str]:
    """The ids of that side's legal choices: at least one, until the match is over."""
    return list(_recent_choices(state, side))


def list_choices(state: State, side: Side) -> list[str]:
    """`choices`, for a caller that asks only once about a state."""
    if state.outcome:
        return []
    team, enemy = (state.blue, state.red) if side == BLUE else (state.red, state.blue)
    me, foe = team.champion, enemy.seen or enemy.champion
    if me.away:
        return ["WAIT"]

    patch, turn = state.patch, state.turn + 1
    own_stats = stats(patch, me.id, me.level, me.items, me.buffs, me.form)
    own_kit = kit(patch, me.id, me.spells, me.items, me.form)
    # Ranges are whole cells, and whole numbers compare faster.
    gap = ceil(distance(me.at, mirror(foe.at)))
    aim = _NOT_AT_ALL if foe.away else _BLINDLY if foe.hidden else _IN_SIGHT
    if own_stats.control in FORCED:
        return _forced_choices(FORCED[own_stats.control], ready_moves(me, own_kit, turn), foe, gap, aim)

    lane = field(state, side)
    stances = _stances(patch, me, own_stats, lane, gap if aim == _IN_SIGHT else None)
    offered: list[str] = [*stances]
    if in_reach := aim == _IN_SIGHT and gap <= own_stats.reach:
        offered += (BASIC_ATTACK, KITE) if own_kit.ranged else (BASIC_ATTACK,)

    pairings = _pairings(patch, stances)
    for move in ready_moves(me, own_kit, turn):
        variants = pairings.get(move) or pairings.setdefault(move, _variants(move, stances))
        if variants.asks_only_range:
            offered += variants.by_aim[aim if gap <= move.reach else _NOT_AT_ALL]
        elif move.action.delivery:
            is_reached = _reaches(move, foe, gap, own_stats.second_origin)
            offered += variants.by_aim[aim if is_reached else _NOT_AT_ALL]
        elif _is_of_use(move, me.at, lane.ground, foe, in_reach):
            offered += variants.by_aim[_NOT_AT_ALL]
    return offered


_recent_choices = kept_with_team(list_choices)


def _forced_choices(forced: Stance, moves: list[Move], foe: Champion, gap: float, aim: int) -> list[str]:
    offered: list[str] = [forced]
    for move in moves:
        variants = _variants(move, (forced,)).by_aim[aim if _reaches(move, foe, gap, None) else _NOT_AT_ALL]
        offered += [each for each in variants if each.startswith(forced)]
    return offered


class _Variants(Struct, frozen=True, gc=False):
    """A move's choices. If it `asks_only_range`, neither `_reaches` nor `_is_of_use` has more to say."""

    by_aim: tuple[tuple[str, ...], ...]
    asks_only_range: bool


def _variants(move: Move, stances: tuple[Stance, ...]) -> _Variants:
    action = move.action
    by_aim: tuple[list[str], ...] = [], [], []
    for choice in choices_with(move):
        if choice.stance is None or choice.stance in stances:
            for aim in (_BLINDLY if choice.blind else _IN_SIGHT,) if choice.aimed else _AIMS:
                by_aim[aim].append(choice.id)
    asks_more = (
        (action.needs_mark or action.echoed or (action.homing and action.recast))
        if action.delivery
        else (action.dash in {"to_minion", "through_minion"} or action.opens_fire or action.scouts)
    )
    return _Variants(tuple(map(tuple, by_aim)), not asks_more)


@lru_cache(maxsize=256)
def _pairings(patch: Patch, stances: tuple[Stance, ...]) -> dict[Move, _Variants]:
    """The `_variants` known so far, which menus share if the same stances of theirs can have a move."""
    return _table(patch, PAIRING.intersection(stances))


@lru_cache(maxsize=128)
def _table(_patch: Patch, _stances: frozenset[Stance]) -> dict[Move, _Variants]:
    return {}


def _is_of_use(move: Move, at: Point, ground: Ground, foe: Champion, in_reach: bool) -> bool:
    """For a move that is no attack."""
    action = move.action
    return not (
        (action.dash == "to_minion" and not _first_within(ground.allies.own, at, move.reach))
        or (action.dash == "through_minion" and not minion_to_pass(at, ground, move.reach))
        or (action.opens_fire and not in_reach)
        or (action.scouts and not foe.hidden)
    )


def press_cells(patch: Patch, reach: int) -> int:
    """A ranged champion presses only as far as a swing needs."""
    return reach if reach > (usual := patch.balance.stances.press_cells) else usual


def ready_moves(me: Champion, own_kit: Kit, turn: int) -> list[Move]:
    ready_on, energy, ready = me.ready_on, me.energy, []
    for move in _unlocked_moves(own_kit, me.buffs, tuple(me.ranks)):
        if move.slot in ready_on and ready_on[move.slot] > turn and not move.action.recast:
            continue
        if energy >= move.highest_cost or energy >= move.cost(me.ranks.get(move.slot, 1)):
            ready.append(move)
    return ready


@lru_cache(maxsize=4096)
def _unlocked_moves(own_kit: Kit, buffs: Buffs, learned: tuple[str, ...]) -> list[Move]:
    tags, borne = {buff.tag for buff in buffs}, {buff.stat for buff in buffs}
    controls = [control for control in CONTROLS if control in borne]
    unlocked = []
    for move, _ in own_kit.moves:
        action = move.action
        if (
            (move.source != "skill" or move.slot in learned)
            and (not action.recast or recast_tag(move.slot) in tags)
            and action.not_during not in tags
            and (action.only_during is None or action.only_during in tags)
            and (not controls or all(map(move.works_under, controls)))
        ):
            unlocked.append(move)
    return unlocked


def dash_target(start: Point, ground: Ground, reach: int) -> Minion | None:
    """The nearest allied caster in range, else the nearest melee minion."""
    best, best_rank = None, (True, reach + 1.0)
    for minion in ground.allies.own:
        gap = distance(start, minion.at)
        if gap <= reach and (minion.melee, gap) < best_rank:
            best, best_rank = minion, (minion.melee, gap)
    return best


def minion_to_pass(start: Point, ground: Ground, reach: int) -> Minion | None:
    """Of the enemy minions in range, the one that allied minions will shoot first."""
    return _first_within(ground.enemies.opposed, start, reach)


def timeout_choice(state: State, side: Side) -> str:
    """What a player does who runs out of time. `WAIT` need not be on the menu."""
    patch, me = state.patch, state.team(side).champion
    if forced := FORCED.get(me.stats(patch).control):
        return forced
    is_low = me.hp < me.stats(patch).max_hp * patch.balance.stances.timeout_retreat_share
    in_danger = is_low or distance(me.at, ENEMY_TOWER) <= patch.tower_range
    return "RETREAT" if in_danger and not me.away else "WAIT"


def _stances(patch: Patch, me: Champion, own: Stats, lane: Field, gap: float | None) -> tuple[Stance, ...]:
    """`gap` is the distance to an opponent in sight."""
    at, ground, stride = me.at, lane.ground, own.move / 2
    stances: tuple[Stance, ...] = ("BUSH_OUT",)
    if not bush_at(at):
        can_last_hit = lane.weakest <= own.swing_damage and distance(at, ground.farm_spot) <= stride
        stances = ("CS_SAFE",) if can_last_hit else ("WAIT",)
        if at[0] + stride >= ground.enemies.edge and _first_within(ground.enemies.opposed, at, stride):
            stances += ("CS_PUSH",)
    if gap is not None:
        stances += ("PRESS", "HARASS_POS") if gap > press_cells(patch, own.reach) else ("HARASS_POS",)
        if gap <= own.move + own.reach:
            stances += ("ALL_IN",)
    return stances + _stances_of_place(patch, at, own.move, me.recalls)


def _first_within(minions: tuple[Minion, ...], at: Point, cells: float) -> Minion | None:
    for minion in minions:
        if distance(at, minion.at) <= cells:
            return minion
    return None


@lru_cache(maxsize=2048)
def _stances_of_place(patch: Patch, at: Point, move: int, recalls: int) -> tuple[Stance, ...]:
    conditions: dict[Stance, bool] = {
        "MV_DODGE": at[1] in ROAD,
        "RETREAT": True,
        "BUSH_IN": distance(at, nearest_bush_cell(at)) <= move / 2,
        "AA_TOWER": distance(at, ENEMY_TOWER) <= move,
        "RECALL": recalls < patch.balance.recall.per_match and distance(at, OWN_TOWER) <= patch.tower_range,
    }
    return tuple(stance for stance, holds in conditions.items() if holds)


def aiming_gap(move: Move, foe: Champion, gap: float, second_origin: Point | None) -> float:
    """The distance that an attack's range has to cover."""
    action = move.action
    if action.homing and action.recast and not move.reach:
        return 0  # With no range of its own, it follows its mark anywhere.
    if second_origin and action.echoed and not foe.hidden:
        return min(gap, distance(second_origin, mirror(foe.at)))
    return gap


def _reaches(move: Move, foe: Champion, gap: float, second_origin: Point | None) -> bool:
    if gap > move.reach and aiming_gap(move, foe, gap, second_origin) > move.reach:
        return False
    return not move.action.needs_mark or find(foe.buffs, move.action.needs_mark) is not None
