"""A patch: balance data that has passed `engine.checks`, joined to the behaviour that uses it."""

from collections import defaultdict
from collections.abc import Mapping
from copy import copy
from functools import lru_cache
from itertools import chain
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.model.abilities import Ability, Amounts, Behaviour, Cause, Content, Trigger
from engine.model.balance import AbilityNumbers, Balance, ChampionNumbers, Modifier
from engine.model.buffs import Buff, Buffs, telling
from engine.model.choices import Choice, Move, Source, choices_with, item_action, plain_choices
from engine.model.stats import Stats, derive
from engine.model.units import TURN_SECONDS, cells, fixed, turns


class Hook(Struct, frozen=True, eq=False):
    trigger: Trigger
    slot: str
    source: Source
    effects: Behaviour[Any]
    amounts: Amounts
    rest: int  # Its own cooldown in turns, if its ability has no action to use that.
    name: str
    cause: Cause  # Of all that it does.


class Power(Struct, frozen=True, eq=False):
    """One ability joined to its numbers."""

    moves: tuple[Move, ...] = ()
    hooks: tuple[Hook, ...] = ()


class Kit(Struct, frozen=True, eq=False):
    """All that one champion can do in one form, with these spells and items."""

    choices: dict[str, Choice]
    moves: tuple[tuple[Move, tuple[Choice, ...]], ...]
    hooks: dict[Trigger, list[Hook]]
    longest_range: int
    ranged: bool
    has_projectiles: bool


class Patch:
    """Compared by identity, which keeps it cheap as a cache key.

    `waves`, `health_share` and `modifiers` are a format's in what `in_format` returns, as in every state.
    """

    def __init__(self, balance: Balance, content: Content) -> None:
        self.balance = balance
        self.forms = {name: _powers_by_form(balance, content, name) for name in balance.champions}
        self.champions = {name: [*dict.fromkeys(chain(*own.values()))] for name, own in self.forms.items()}
        self.spells = {
            name: _power(content.spells[name], numbers, "spell", name)
            for name, numbers in balance.spells.items()
        }
        self.items = {name: _item_power(balance, content, name) for name in balance.items}
        powers = [*chain(*self.champions.values()), *self.spells.values(), *self.items.values()]
        self.marks = frozenset(
            filter(None, (move.action.needs_mark for each in powers for move in each.moves))
        )
        self.gold_per_turn = fixed(balance.gold_per_second * TURN_SECONDS)
        self.experience_for_level = tuple(fixed(total) for total in balance.levels.experience)
        self.tower_range = cells(balance.tower.range)
        self.experience_range = cells(balance.waves.experience_range)
        self.waves, self.health_share = balance.waves, 1.0
        self.modifiers: dict[str, Modifier] = {}
        self._by_format: dict[str, Patch] = {}
        self._by_format.update({name: self._adjusted(name) for name in balance.formats})

    def in_format(self, name: str) -> "Patch":
        """The same balance data, as that format plays it."""
        return self._by_format.get(name, self)

    def _adjusted(self, name: str) -> "Patch":
        balance, goals = self.balance, self.balance.formats[name]
        waves = goals.waves(balance.waves)
        modifiers = {
            key: each.modifiers[name] for key, each in balance.champions.items() if name in each.modifiers
        }
        if (waves, goals.health_share, modifiers) == (self.waves, self.health_share, self.modifiers):
            return self
        adjusted = copy(self)
        adjusted.waves, adjusted.health_share, adjusted.modifiers = waves, goals.health_share, modifiers
        return adjusted


@lru_cache(maxsize=1024)
def kit(patch: Patch, champion: str, spells: tuple[str, ...], items: tuple[str, ...], form: str = "") -> Kit:
    own = patch.forms[champion][form]
    powers = [
        *own,
        *(patch.spells[name] for name in spells),
        *(patch.items[name] for name in sorted(set(items))),
    ]
    usable = (move for power in powers for move in power.moves if move.action.from_form in {None, form})
    moves = tuple((move, choices_with(move)) for move in usable)
    numbers = patch.balance.champions[champion].in_form(form)
    choices = [*plain_choices(ranged=numbers.ranged), *(choice for _, group in moves for choice in group)]
    hooks: defaultdict[Trigger, list[Hook]] = defaultdict(list)
    for power in powers:
        for hook in power.hooks:
            hooks[hook.trigger].append(hook)
    # Nobody hangs back at the range of an ultimate, which may be the whole lane.
    ranges = [
        move.reach
        for power in own
        for move in power.moves
        if move.action.delivery and not move.action.recast and not move.is_ultimate
    ]
    return Kit(
        {choice.id: choice for choice in choices},
        moves,
        dict(hooks),
        max([cells(numbers.attack_range), *ranges]),
        numbers.ranged,
        numbers.ranged or any(move.action.is_projectile for move, _ in moves),
    )


def choices_in_any_form(
    patch: Patch, champion: str, spells: tuple[str, ...] = (), items: tuple[str, ...] = ()
) -> dict[str, Choice]:
    kits = (kit(patch, champion, spells, items, form) for form in patch.forms[champion])
    return {name: choice for each in kits for name, choice in each.choices.items()}


@lru_cache(maxsize=8)
def every_choice(patch: Patch) -> frozenset[str]:
    """The ids that any champion can be offered, with any spells and anything from the shop."""
    spells, items = tuple(patch.spells), tuple(patch.balance.shop_items)
    known = (choices_in_any_form(patch, champion, spells, items) for champion in patch.balance.champions)
    return frozenset().union(*known)


@lru_cache(maxsize=4096)
def stats(
    patch: Patch, champion: str, level: int, items: tuple[str, ...], buffs: Buffs, form: str = ""
) -> Stats:
    return _derived(patch, champion, level, items, telling(buffs), form)


@lru_cache(maxsize=2048)
def _derived(
    patch: Patch, champion: str, level: int, items: tuple[str, ...], buffs: Buffs, form: str
) -> Stats:
    numbers, item_buffs, format_buffs = _outfit(patch, champion, items, form)
    return derive(patch.balance, numbers, level, [*item_buffs, *buffs, *format_buffs])


@lru_cache(maxsize=512)
def _outfit(
    patch: Patch, champion: str, items: tuple[str, ...], form: str
) -> tuple[ChampionNumbers, Buffs, Buffs]:
    balance = patch.balance
    item_buffs = tuple(
        Buff(name, stat, value, removable=False)
        for name in items
        for stat, value in balance.items[name].stats.items()
    )
    modifier = patch.modifiers.get(champion, Modifier())
    format_buffs = (
        Buff("", "max_hp", patch.health_share, mode="multiply"),
        Buff("", "damage_dealt", modifier.damage_dealt, mode="multiply"),
        Buff("", "damage_taken", modifier.damage_taken, mode="multiply"),
    )
    return balance.champions[champion].in_form(form), item_buffs, format_buffs


def _powers_by_form(balance: Balance, content: Content, name: str) -> dict[str, list[Power]]:
    numbers, behaviour = balance.champions[name], content.champions[name]
    first = {"P": _power(behaviour.passive, numbers.passive, "passive", "P")}
    first |= _skill_powers(behaviour.skills, numbers.skills)
    others = {form: _skill_powers(behaviour.forms[form], own.skills) for form, own in numbers.forms.items()}
    return {form: list((first | skills).values()) for form, skills in {"": first, **others}.items()}


def _skill_powers(
    abilities: dict[str, Ability[Any]], skills: Mapping[str, AbilityNumbers]
) -> dict[str, Power]:
    return {slot: _power(abilities[slot], numbers, "skill", slot) for slot, numbers in skills.items()}


def _item_power(balance: Balance, content: Content, name: str) -> Power:
    item = balance.items[name]
    if not item.effect:
        return Power()
    ability = content.item_effects[item.effect]
    if sum(other.effect == item.effect for other in balance.items.values()) > 1:
        actions = tuple(replace(action, id=item_action(action.id, name)) for action in ability.actions)
        ability = replace(ability, actions=actions)
    return _power(ability, item, "item", name)


def _power(ability: Ability[Any], numbers: AbilityNumbers, source: Source, slot: str) -> Power:
    amounts = ability.numbers(**numbers.amounts)
    moves = tuple(
        Move(
            action,
            source,
            slot,
            numbers,
            amounts,
            tuple(fixed(cost) for cost in (numbers.recast_cost if action.recast else numbers.cost)),
            cells(numbers.recast_range if action.recast else numbers.range),
            fixed(max(numbers.recast_cost if action.recast else numbers.cost)),
            cells(numbers.inner_range),
            Cause(action.id),
        )
        for action in ability.actions
    )
    rest = 0 if ability.actions else turns(numbers.cooldown[0])
    hooks = tuple(
        Hook(
            trigger,
            slot,
            source,
            effects,
            amounts,
            rest,
            slot + trigger,
            Cause(slot, True, trigger == "swing"),
        )
        for trigger, effects in ability.triggers.items()
    )
    return Power(moves, hooks)
