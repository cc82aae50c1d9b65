"""What any patch needs in order to run. Stored patches are held to this, so it must never get stricter."""

from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from engine.checks.findings import Findings, Place, error
from engine.model.abilities import Ability, ChampionBehaviour, Content
from engine.model.balance import AbilityNumbers, Balance, ChampionNumbers, SkillNumbers
from engine.model.fitting import slots_taken

_CORE_STATS = ("max_hp", "attack_damage", "move_speed")
_Abilities = Iterator[tuple[Place, AbilityNumbers, Ability[Any]]]


def check(balance: Balance, content: Content) -> Findings:
    yield from _references(balance, content)
    yield from _champions(balance, content)
    yield from _first_loadout(balance)
    for place, numbers, ability in abilities(balance, content):
        yield from _ability(place, numbers, ability)
    for name, goals in balance.formats.items():
        if goals.start_level > len(balance.levels.experience):
            yield error(("formats", name, "start_level"), "no_such_level", level=goals.start_level)
    yield from _rising(("levels", "experience"), balance.levels.experience)
    yield from _rising(("attack_speed_limits",), balance.attack_speed_limits)
    if not balance.waves.melee.per_wave + balance.waves.caster.per_wave:
        yield error(("waves", "melee", "per_wave"), "empty_wave")


def abilities(balance: Balance, content: Content) -> _Abilities:
    """Every passive, skill, spell and item effect that has both numbers and behaviour."""
    for name, champion in balance.champions.items():
        if behaviour := content.champions.get(name):
            yield from _own_abilities(("champions", name), champion, behaviour)
    for name, spell in balance.spells.items():
        if name in content.spells:
            yield ("spells", name), spell, content.spells[name]
    for name, item in balance.items.items():
        if item.effect and item.effect in content.item_effects:
            yield ("items", name), item, content.item_effects[item.effect]


def _own_abilities(place: Place, champion: ChampionNumbers, behaviour: ChampionBehaviour) -> _Abilities:
    yield (*place, "passive"), champion.passive, behaviour.passive
    for slot, skill in champion.skills.items():
        if slot in behaviour.skills:
            yield (*place, "skills", slot), skill, behaviour.skills[slot]
        for form, own in champion.forms.items():
            if slot in own.skills and (ability := behaviour.forms.get(form, {}).get(slot)):
                yield (*place, "forms", form, "skills", slot), champion.in_form(form).skills[slot], ability


def _references(balance: Balance, content: Content) -> Findings:
    yield from _keys(("champions",), balance.champions, content.champions, "no_behaviour")
    yield from _keys(("spells",), balance.spells, content.spells, "no_behaviour")
    yield from _listed(("starting_items",), balance.starting_items, balance.items, "unknown_item")
    yield from _listed(("default_spells",), balance.default_spells, balance.spells, "unknown_spell")
    if balance.default_champion not in balance.champions:
        yield error(("default_champion",), "unknown_champion", name=balance.default_champion)
    if balance.default_format not in balance.formats:
        yield error(("default_format",), "unknown_format", name=balance.default_format)
    for name, item in balance.items.items():
        if item.rarity not in balance.rarities:
            yield error(("items", name, "rarity"), "unknown_rarity", name=item.rarity)
        if item.effect and item.effect not in content.item_effects:
            known = list(content.item_effects)
            yield error(("items", name, "effect"), "unknown_effect", name=item.effect, known=known)


def _champions(balance: Balance, content: Content) -> Findings:
    for name, champion in balance.champions.items():
        place = ("champions", name)
        yield from _keys((*place, "stats"), _CORE_STATS, champion.stats, "needed")
        if behaviour := content.champions.get(name):
            yield from _paired((*place, "skills"), champion.skills, behaviour.skills)
            yield from _paired((*place, "forms"), champion.forms, behaviour.forms)
            for form, own in champion.forms.items():
                wanted_skills = behaviour.forms.get(form, own.skills)
                yield from _paired((*place, "forms", form, "skills"), own.skills, wanted_skills)
        for slot in champion.skills:
            if slot not in champion.skill_order:
                yield error((*place, "skill_order"), "needed", name=slot)
        wanted = champion.recommended_items
        yield from _listed((*place, "recommended_items"), wanted, balance.items, "unknown_item")
        for key, build in champion.builds.items():
            yield from _listed((*place, "builds", key, "items"), build.items, balance.items, "unknown_item")


def _first_loadout(balance: Balance) -> Findings:
    spells, slots = balance.default_spells, balance.spell_slots
    if slots > len(balance.spells):
        yield error(("spell_slots",), "too_few_spells", slots=slots, count=len(balance.spells))
    elif len(spells) != slots or len(set(spells)) != slots:
        yield error(("default_spells",), "spells_do_not_fit", slots=slots)
    yield from items_fit(("starting_items",), balance, balance.starting_items)


def items_fit(place: Place, balance: Balance, names: Iterable[str]) -> Findings:
    items = [name for name in names if name in balance.items]
    if (taken := slots_taken(balance, items)) > balance.inventory_slots:
        yield error(place, "items_do_not_fit", count=taken, slots=balance.inventory_slots)
    for name in dict.fromkeys(items):
        if (limit := balance.items[name].carry_limit) and items.count(name) > limit:
            yield error(place, "over_carry_limit", name=name, most=limit)


def _ability(place: Place, numbers: AbilityNumbers, ability: Ability[Any]) -> Findings:
    wanted = ability.numbers.__struct_fields__
    yield from _keys((*place, "amounts"), wanted, numbers.amounts, "needed")
    yield from _keys((*place, "amounts"), numbers.amounts, wanted, "unused_amount")
    ranks = len(numbers.rank_levels) if isinstance(numbers, SkillNumbers) else 1
    by_rank: dict[Place, tuple[float, ...]] = {
        (field,): getattr(numbers, field) for field in ("cost", "cooldown", "recast_cost")
    }
    for name, amount in numbers.amounts.items():
        by_rank["amounts", name, "base"] = amount.base
        yield from _rising((*place, "amounts", name, "by_level"), [level for level, _ in amount.by_level])
    for field, values in by_rank.items():
        if len(values) not in {1, ranks}:
            yield error((*place, *field), "ranks_differ", count=len(values), ranks=ranks)


def _rising(place: Place, values: Sequence[float]) -> Findings:
    for index, (earlier, later) in enumerate(pairwise(values), start=1):
        if later <= earlier:
            yield error((*place, index), "not_rising", value=later, earlier=earlier)


def _paired(place: Place, numbers: Collection[str], behaviour: Collection[str]) -> Findings:
    yield from _keys(place, behaviour, numbers, "needed")
    yield from _keys(place, numbers, behaviour, "no_behaviour")


def _keys(place: Place, names: Iterable[str], known: Container[str], code: str) -> Findings:
    return (error((*place, name), code, name=name) for name in names if name not in known)


def _listed(place: Place, names: Iterable[str], known: Container[str], code: str) -> Findings:
    return (error((*place, n), code, name=name) for n, name in enumerate(names) if name not in known)
