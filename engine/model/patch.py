"""A patch: balance data joined to the behaviour that uses it, checked, and ready to play."""

from collections import defaultdict
from collections.abc import Container, Iterable
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any

import msgspec
from msgspec import Struct

from engine.model.abilities import Ability, Amounts, Behaviour, Content, Trigger
from engine.model.balance import AbilityNumbers, Balance, SkillNumbers
from engine.model.buffs import Buff, Buffs
from engine.model.choices import Choice, Move, Source, choices_with, plain_choices
from engine.model.errors import BalanceError
from engine.model.stats import Stats, derive
from engine.model.units import TURN_SECONDS, cells, fixed

_CORE_STATS = ("max_hp", "attack_damage", "move_speed")


class Hook(Struct, frozen=True, eq=False):
    trigger: Trigger
    slot: str
    source: Source
    effects: Behaviour[Any]
    amounts: Amounts


class Power(Struct, frozen=True, eq=False):
    """One ability joined to its numbers."""

    moves: tuple[Move, ...] = ()
    hooks: tuple[Hook, ...] = ()


class Kit(Struct, frozen=True, eq=False):
    """All that one champion can do with the spells and items that he has."""

    choices: dict[str, Choice]
    moves: tuple[tuple[Move, tuple[Choice, ...]], ...]
    hooks: dict[Trigger, list[Hook]]
    longest_range: int


class Patch:
    """Compared by identity, which keeps it cheap as a cache key."""

    def __init__(self, balance: Balance, content: Content) -> None:
        _check_references(balance, content)
        self.balance = balance
        self.champions = {name: _champion_powers(balance, content, name) for name in balance.champions}
        self.spells = {
            name: _power(content.spells[name], numbers, "spell", name, f"spells.{name}")
            for name, numbers in balance.spells.items()
        }
        self.items = {
            name: _power(content.item_effects[item.effect], item, "item", name, f"items.{name}")
            if item.effect
            else Power()
            for name, item in balance.items.items()
        }
        powers = [*chain(*self.champions.values()), *self.spells.values(), *self.items.values()]
        self.marks = frozenset(
            filter(None, (move.action.needs_mark for each in powers for move in each.moves))
        )
        self.gold_per_turn = fixed(balance.gold_per_second * TURN_SECONDS)
        self.experience_for_level = tuple(fixed(total) for total in balance.levels.experience)
        self.tower_range = cells(balance.tower.range)
        self.experience_range = cells(balance.waves.experience_range)


@lru_cache(maxsize=1024)
def kit(patch: Patch, champion: str, spells: tuple[str, ...], items: tuple[str, ...]) -> Kit:
    own = patch.champions[champion]
    powers = [
        *own,
        *(patch.spells[name] for name in spells),
        *(patch.items[name] for name in sorted(set(items))),
    ]
    moves = tuple((move, tuple(choices_with(move))) for power in powers for move in power.moves)
    numbers = patch.balance.champions[champion]
    choices = [*plain_choices(ranged=numbers.ranged), *(choice for _, group in moves for choice in group)]
    hooks: defaultdict[Trigger, list[Hook]] = defaultdict(list)
    for power in powers:
        for hook in power.hooks:
            hooks[hook.trigger].append(hook)
    ranges = [
        move.reach for power in own for move in power.moves if move.action.delivery and not move.action.recast
    ]
    return Kit(
        {choice.id: choice for choice in choices},
        moves,
        dict(hooks),
        max([cells(numbers.attack_range), *ranges]),
    )


@lru_cache(maxsize=8192)
def stats(patch: Patch, champion: str, level: int, items: tuple[str, ...], buffs: Buffs) -> Stats:
    balance = patch.balance
    item_buffs = [
        Buff(name, stat, value, removable=False)
        for name in items
        for stat, value in balance.items[name].stats.items()
    ]
    return derive(balance, balance.champions[champion], level, [*item_buffs, *buffs])


def _champion_powers(balance: Balance, content: Content, name: str) -> list[Power]:
    numbers, behaviour, place = balance.champions[name], content.champions[name], f"champions.{name}"
    _require(f"{place}.stats", _CORE_STATS, numbers.stats, "is missing")
    _require(f"{place}.skills", behaviour.skills, numbers.skills, "is missing")
    _require(f"{place}.skills", numbers.skills, behaviour.skills, "has no behaviour")
    _require(f"{place}.skill_order", numbers.skills, numbers.skill_order, "is missing")
    _require(f"{place}.recommended_items", numbers.recommended_items, balance.items, "is not an item")
    return [
        _power(behaviour.passive, numbers.passive, "passive", "P", f"{place}.passive"),
        *(
            _power(behaviour.skills[slot], skill, "skill", slot, f"{place}.skills.{slot}")
            for slot, skill in numbers.skills.items()
        ),
    ]


def _power(ability: Ability[Any], numbers: AbilityNumbers, source: Source, slot: str, place: str) -> Power:
    try:
        amounts = msgspec.convert(numbers.amounts, ability.numbers)
    except msgspec.ValidationError as error:
        raise BalanceError(f"{place}.amounts: {error}") from error
    _check_ranks(numbers, place)
    moves = tuple(
        Move(
            action,
            source,
            slot,
            numbers,
            amounts,
            tuple(fixed(cost) for cost in (numbers.recast_cost if action.recast else numbers.cost)),
            cells(numbers.recast_range if action.recast else numbers.range),
            not any(numbers.recast_cost if action.recast else numbers.cost),
        )
        for action in ability.actions
    )
    hooks = tuple(
        Hook(trigger, slot, source, effects, amounts) for trigger, effects in ability.triggers.items()
    )
    return Power(moves, hooks)


def _check_ranks(numbers: AbilityNumbers, place: str) -> None:
    ranks = len(numbers.rank_levels) if isinstance(numbers, SkillNumbers) else 1
    for name, amount in numbers.amounts.items():
        _require_rising(f"{place}.amounts.{name}.by_level", [level for level, _ in amount.by_level])
    lists = {"cost": numbers.cost, "cooldown": numbers.cooldown, "recast_cost": numbers.recast_cost}
    lists |= {f"amounts.{name}": amount.base for name, amount in numbers.amounts.items()}
    for name, values in lists.items():
        if len(values) not in {1, ranks}:
            raise BalanceError(f"{place}.{name}: {len(values)} values for {ranks} ranks")


def _check_references(balance: Balance, content: Content) -> None:
    _require("champions", balance.champions, content.champions, "has no behaviour")
    _require("spells", balance.spells, content.spells, "has no behaviour")
    _require("starting_items", balance.starting_items, balance.items, "is not an item")
    _require("default_spells", balance.default_spells, balance.spells, "is not a spell")
    _require("default_champion", [balance.default_champion], balance.champions, "is not a champion")
    _require("default_format", [balance.default_format], balance.formats, "is not a format")
    for name, item in balance.items.items():
        _require(f"items.{name}.rarity", [item.rarity], balance.rarities, "is not a rarity")
        _require(
            f"items.{name}.effect", filter(None, [item.effect]), content.item_effects, "is not an effect"
        )
    for name, game_format in balance.formats.items():
        if game_format.start_level > len(balance.levels.experience):
            raise BalanceError(f"formats.{name}.start_level: there is no level {game_format.start_level}")
    _require_rising("levels.experience", balance.levels.experience)
    _require_rising("attack_speed_limits", balance.attack_speed_limits)
    if not balance.waves.melee.per_wave + balance.waves.caster.per_wave:
        raise BalanceError("waves: a wave needs at least one minion")


def _require_rising(place: str, values: Iterable[float]) -> None:
    for earlier, later in pairwise(values):
        if later <= earlier:
            raise BalanceError(f"{place}: {later:g} must be greater than the {earlier:g} before it")


def _require(place: str, names: Iterable[str], known: Container[str], complaint: str) -> None:
    for name in names:
        if name not in known:
            raise BalanceError(f"{place}: {name!r} {complaint}")
