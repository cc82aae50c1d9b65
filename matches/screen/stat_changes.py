"""What a deal would do to a champion's own stats, in the units that the match is played in."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from django.utils.translation import get_language, gettext

from engine import Patch
from engine.model import Champion, Stats, points, shown, shown_tenths


class Change(NamedTuple):
    name: str
    before: str
    after: str
    is_worse: bool


class _Measure(NamedTuple):
    name: str
    read: Callable[[Stats], float]
    unit: str = ""
    rounded: Callable[[float], float] = shown
    less_is_better: bool = False


def stat_changes(patch: Patch, before: Champion, after: Champion) -> tuple[Change, ...]:
    resource = patch.balance.champions[before.id].resource
    return _changes(get_language(), resource, before.stats(patch), after.stats(patch))


@lru_cache(maxsize=1024)
def _changes(language: str, resource: str, old: Stats, new: Stats) -> tuple[Change, ...]:
    changes = []
    for name, read, unit, rounded, less_is_better in _measures(language, resource):
        was, becomes = (rounded(read(stats)) for stats in (old, new))
        if was != becomes:
            changes.append(Change(name, f"{was:g}", f"{becomes:g}{unit}", (becomes > was) == less_is_better))
    return tuple(changes)


@cache
def _measures(_active_language: str, resource: str) -> list[_Measure]:
    pool, regeneration = (
        (gettext("Mana"), gettext("Mana a turn"))
        if resource == "mana"
        else (gettext("Energy"), gettext("Energy a turn"))
    )
    return [
        _Measure(gettext("Attack damage"), lambda stats: stats.attack_damage),
        _Measure(gettext("Ability power"), lambda stats: stats.ability_power),
        _Measure(gettext("Health"), lambda stats: points(stats.max_hp)),
        _Measure(gettext("Health a turn"), lambda stats: points(stats.hp_per_turn), rounded=shown_tenths),
        _Measure(pool, lambda stats: points(stats.max_energy)),
        _Measure(regeneration, lambda stats: points(stats.energy_per_turn), rounded=shown_tenths),
        _Measure(gettext("Armour"), lambda stats: stats.armor),
        _Measure(gettext("Magic resist"), lambda stats: stats.magic_resist),
        _Measure(
            gettext("Attacks a turn"), lambda stats: points(stats.swings_per_turn), rounded=shown_tenths
        ),
        _Measure(gettext("Movement"), lambda stats: stats.move, gettext(" cells")),
        _Measure(gettext("Ability haste"), lambda stats: stats.haste),
        _Measure(gettext("Summoner spell haste"), lambda stats: stats.spell_haste),
        _Measure(gettext("Lethality"), lambda stats: stats.lethality),
        _Measure(gettext("Armour penetration"), lambda stats: 100 * stats.armor_penetration, "%"),
        _Measure(gettext("Life steal"), lambda stats: 100 * stats.life_steal, "%"),
        _Measure(gettext("Spell vamp"), lambda stats: 100 * stats.spell_vamp, "%"),
        _Measure(gettext("Tenacity"), lambda stats: 100 * stats.tenacity, "%"),
        _Measure(gettext("Auto attack damage blocked"), lambda stats: 100 * stats.attack_guard, "%"),
        _Measure(gettext("Extra damage to minions"), lambda stats: stats.minion_damage),
        _Measure(gettext("Damage dealt"), lambda stats: 100 * stats.damage_dealt, "%"),
        _Measure(gettext("Damage taken"), lambda stats: 100 * stats.damage_taken, "%", less_is_better=True),
    ]
