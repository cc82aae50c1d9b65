"""A position as numbers. Each is a share of something in the balance data, so a patch moves them with it."""

from dataclasses import dataclass
from functools import lru_cache
from math import sqrt

from engine.model.abilities import Cast, Cause
from engine.model.buffs import Buffs, recast_tag
from engine.model.choices import Move
from engine.model.effects import FOE, Apply, Damage
from engine.model.lane import ENEMY_TOWER, MIDDLE_Y, WIDTH, distance, mirror
from engine.model.patch import Patch, kit, stats
from engine.model.state import Champion, State, Team
from engine.model.stats import Stats
from engine.model.units import FIXED, REGEN_SECONDS, TURN_SECONDS, mitigated
from engine.rules.field import field
from engine.rules.waves import fresh_wave, siege_line

# What a ready move is good for, whichever champion has it.
(
    _SKILLSHOT,
    _AREA,
    _TARGETED,
    _ON_SELF,
    _DASH,
    _PURSUIT,
    _RECAST,
    _ATTACK_SPELL,
    _BLINK,
    _SAVING_SPELL,
    _ITEM,
) = range(11)
_ROLES = 11
_PRICE_SCALE = 1000


@dataclass
class _Dummy:
    """Something to try a skill on, or with."""

    hp: int
    level: int
    stats: Stats
    buffs: Buffs = ()


@dataclass(frozen=True, slots=True)
class _Weapon:
    slot: str
    role: int
    recast: str | None
    cost: int
    physical: float
    magic: float
    true: float


@dataclass(frozen=True, slots=True)
class _Build:
    weapons: tuple[_Weapon, ...]
    item_value: float


def features(state: State) -> tuple[list[float], list[float], list[float]]:
    """Blue's, red's, and those that are the same for both."""
    blue, red, goals = state.blue, state.red, state.goals
    gap = distance(blue.champion.at, mirror(red.champion.at))
    waves = state.patch.balance.waves
    shared = [
        gap / WIDTH * 2,
        max(1 - gap / 10, 0),
        gap <= blue.champion.stats(state.patch).move,
        state.turn / goals.turn_limit,
        (state.turn - waves.first_turn) % waves.every_turns / waves.every_turns,
        1 / sqrt(goals.cs_to_win) * 5,
    ]
    return _side(state, blue, red), _side(state, red, blue), shared


def is_sharp(state: State) -> bool:
    """Whether a combo, a lethal line, a dive or a recall is under way."""
    if state.outcome:
        return False
    patch, blue, red = state.patch, state.blue.champion, state.red.champion
    gap = distance(blue.at, mirror(red.at))
    for me, foe in ((blue, red), (red, blue)):
        ready, burst = _arsenal(state, me, me.stats(patch), foe.stats(patch))
        in_reach = not (me.away or foe.away) and gap <= me.kit(patch).longest_range
        diving = distance(me.at, ENEMY_TOWER) <= patch.tower_range
        if ready[_PURSUIT] or (in_reach and (burst * FIXED >= foe.hp or diving or foe.channel)):
            return True
    return False


def _side(state: State, team: Team, enemy: Team) -> list[float]:
    patch, goals, me, foe = state.patch, state.goals, team.champion, enemy.champion
    own, his = me.stats(patch), foe.stats(patch)
    ready, burst = _arsenal(state, me, own, his)
    lane = field(patch, state.turn + 1, team.waves, enemy.waves)
    ground, tower_range = lane.ground, patch.tower_range
    burning = regenerating = slow = 0.0
    for buff in me.buffs:
        if buff.stat == "burn":
            burning += buff.value * buff.turns
        elif buff.stat == "hp_regen":
            regenerating += buff.value * buff.turns * TURN_SECONDS / REGEN_SECONDS
        elif buff.stat == "slow":
            slow = buff.value

    health, foe_hp = me.hp / own.max_hp, foe.hp / FIXED + 1
    tower = team.tower_hp / FIXED / goals.tower_hp
    to_go = max(goals.cs_to_win - team.cs, 1)
    recalls = patch.balance.recall.per_match - me.recalls
    in_tower_range = distance(me.at, ENEMY_TOWER) <= tower_range
    head = team.waves[0].head if team.waves else 0
    due = len(lane.low(own.swing_damage)) if lane.weakest <= own.swing_damage else 0
    off_spot = distance(me.at, ground.farm_spot) / (own.move + 1)
    return [
        health * 2,
        sqrt(health) * 2,
        min(burst / foe_hp, 1.5),
        min(mitigated(own.attack_damage, his.armor) * 3 / foe_hp, 1.5),
        min(burning * FIXED / (me.hp + 1), 1.5),
        regenerating * FIXED / own.max_hp * 4,
        me.energy / (own.max_energy + 1),
        (own.max_hp / his.max_hp - 1) * 4,
        (own.attack_damage / (his.attack_damage + 1) - 1) * 4,
        # Minions left to take. Without it, a lead in levels stands in for it and looks bad.
        min(len(ground.enemies.own) / len(_fresh_wave(patch)), 3),
        me.level / len(patch.experience_for_level) * 2,
        team.cs / goals.cs_to_win,
        max(min((team.cs - enemy.cs) / sqrt(min(to_go, max(goals.cs_to_win - enemy.cs, 1)) + 3), 4), -4),
        2 / (1 + to_go),
        tower,
        sqrt(tower),
        min(own.swing_damage * 2 / (enemy.tower_hp + 1), 1.5),
        recalls,
        recalls * (1 - health),
        min(me.gold / FIXED / _PRICE_SCALE, 2) * (recalls > 0 or me.away == patch.balance.recall.away_turns),
        _build(patch, me.id, me.level, me.spells, me.items, tuple(me.ranks.items())).item_value,
        me.channel / patch.balance.recall.channel_turns,
        me.away / patch.balance.recall.away_turns,
        me.hidden,
        in_tower_range,
        in_tower_range and not ground.allies.under_tower,
        me.at[0] / WIDTH * 2,
        abs(me.at[1] - MIDDLE_Y) / MIDDLE_Y,
        min(off_spot, 2),
        min(due, 2) * (off_spot <= 0.5),
        slow,
        min(sum(map(sum, [wave.hp for wave in team.waves])) / sum(_fresh_wave(patch)), 3),
        head / WIDTH * 2,
        min(ground.allies.firepower * 3 / (enemy.tower_hp + 1), 2)
        * (head >= siege_line(patch) and not ground.engaged),
        *ready,
    ]


def _arsenal(state: State, me: Champion, own: Stats, his: Stats) -> tuple[list[float], float]:
    """How ready each kind of move is, and the damage of all that is ready with two basic attacks."""
    ready, turn = [0.0] * _ROLES, state.turn + 1
    physical, magic, true = own.attack_damage * 2, 0.0, 0.0
    tags = [buff.tag for buff in me.buffs]
    for weapon in _build(state.patch, me.id, me.level, me.spells, me.items, tuple(me.ranks.items())).weapons:
        if weapon.recast and weapon.recast not in tags:
            continue
        wait = 0 if weapon.recast else me.ready_on.get(weapon.slot, 0) - turn
        if wait <= 0 and me.energy >= weapon.cost:
            ready[weapon.role] = 1
            physical, magic, true = physical + weapon.physical, magic + weapon.magic, true + weapon.true
        elif not ready[weapon.role]:
            ready[weapon.role] = 1 / (2 + max(wait, 0))
    return ready, mitigated(physical, his.armor) + mitigated(magic, his.magic_resist) + true


@lru_cache(maxsize=4096)
def _build(
    patch: Patch,
    champion: str,
    level: int,
    spells: tuple[str, ...],
    items: tuple[str, ...],
    ranks: tuple[tuple[str, int], ...],
) -> _Build:
    own, learned = stats(patch, champion, level, items, ()), dict(ranks)
    dummy = _Dummy(own.max_hp // 2, level, own)
    weapons = tuple(
        _weapon(move, learned.get(move.slot, 1), dummy)
        for move, _ in kit(patch, champion, spells, items).moves
        if move.source != "skill" or move.slot in learned
    )
    return _Build(weapons, sum(patch.balance.items[item].price for item in items) / _PRICE_SCALE)


def _weapon(move: Move, rank: int, dummy: _Dummy) -> _Weapon:
    action, damage = move.action, {"physical": 0.0, "magic": 0.0, "true": 0.0}
    if action.delivery:
        cast = Cast(dummy, dummy, move.slot, rank, Cause(action.id), (FOE,), landed=True)
        for effect in action.effects(cast, move.amounts):
            if isinstance(effect, Damage):
                damage[effect.type] += effect.amount
            elif isinstance(effect, Apply) and effect.buff.stat == "burn":
                damage["true"] += effect.buff.value * effect.buff.turns
    recast = recast_tag(move.slot) if action.recast else None
    return _Weapon(move.slot, _role(move), recast, move.cost(rank), **damage)


def _role(move: Move) -> int:
    action = move.action
    if move.source == "item":
        return _ITEM
    if move.source == "spell":
        return _ATTACK_SPELL if action.delivery else _BLINK if action.dash else _SAVING_SPELL
    if action.dash:
        return _PURSUIT if action.delivery else _DASH
    if action.recast:
        return _RECAST
    return {"skillshot": _SKILLSHOT, "area": _AREA, "targeted": _TARGETED, None: _ON_SELF}[action.delivery]


@lru_cache(maxsize=16)
def _fresh_wave(patch: Patch) -> tuple[int, ...]:
    return fresh_wave(patch, 0).hp
