"""Effects that an item can name in the balance data. An item of stats alone needs none."""

from collections.abc import Iterator
from typing import Any

from engine.model.abilities import Ability, Action, Amounts, Cast, health_share
from engine.model.balance import Amount
from engine.model.buffs import Buff, find
from engine.model.choices import BASIC_ATTACK
from engine.model.effects import FOE, SELF, Apply, Damage, Effect, GainEnergy, Rest, SpendCharge
from engine.model.units import REGEN_SECONDS, TURN_SECONDS, cells, fixed, points, turns, turns_after_this


class Potion(Amounts, frozen=True):
    health: Amount
    seconds: Amount


def _healing_over_time(tag: str, health: float, seconds: float) -> Effect:
    length = max(turns(seconds), 1)
    return Apply(SELF, Buff(tag, "hp_regen", health * REGEN_SECONDS / (length * TURN_SECONDS), length))


def drink(cast: Cast, numbers: Potion) -> Iterator[Effect]:
    yield _healing_over_time("potion", cast.value(numbers.health), cast.value(numbers.seconds))


class SecondWind(Potion, frozen=True):
    missing_health_share: Amount


def second_wind(cast: Cast, numbers: SecondWind) -> Iterator[Effect]:
    missing, fullest = 1 - health_share(cast.me), cast.value(numbers.missing_health_share)
    if missing:
        health = cast.value(numbers.health) * missing / max(missing, fullest)
        yield _healing_over_time("second_wind", health, cast.value(numbers.seconds))


class Wounds(Amounts, frozen=True):
    wounds: Amount
    seconds: Amount


def _wound(cast: Cast, numbers: Wounds) -> Effect:
    length = turns_after_this(cast.value(numbers.seconds))
    return Apply(FOE, Buff("wounds", "wounds", cast.value(numbers.wounds), length))


def wound_on_hit(cast: Cast, numbers: Wounds) -> Iterator[Effect]:
    if cast.cause.damage_type == "physical":
        yield _wound(cast, numbers)


class Thorns(Wounds, frozen=True):
    damage: Amount


def thorns(cast: Cast, numbers: Thorns) -> Iterator[Effect]:
    if cast.cause.source == BASIC_ATTACK:
        yield Damage(FOE, cast.value(numbers.damage), "magic")
        yield _wound(cast, numbers)


class Rage(Amounts, frozen=True):
    speed: Amount
    seconds: Amount


def rage(cast: Cast, numbers: Rage) -> Iterator[Effect]:
    length = turns_after_this(cast.value(numbers.seconds))
    yield Apply(SELF, Buff("rage", "move_speed", cast.value(numbers.speed), length))


class Spellblade(Amounts, frozen=True):
    base_attack_share: Amount
    seconds: Amount


def ready_spellblade(cast: Cast, numbers: Spellblade) -> Iterator[Effect]:
    yield Apply(SELF, Buff("spellblade", turns=turns(cast.value(numbers.seconds)), charges=1))


def spellblade(cast: Cast, numbers: Spellblade) -> Iterator[Effect]:
    base = cast.me.stats.attack_damage - cast.me.stats.bonus_attack_damage
    for target in cast.struck if find(cast.me.buffs, "spellblade") else ():
        yield SpendCharge("spellblade")
        yield Damage(target, base * cast.value(numbers.base_attack_share), "physical")


class Cleave(Amounts, frozen=True):
    damage: Amount
    splash_damage: Amount
    splash_range: Amount


def splash(cast: Cast, numbers: Cleave) -> Iterator[Effect]:
    for minion in cast.me.minions_within(cells(cast.value(numbers.splash_range))) if cast.struck else ():
        if minion not in cast.struck:
            yield Damage(minion, cast.value(numbers.splash_damage), "physical")


def crescent(cast: Cast, numbers: Cleave) -> Iterator[Effect]:
    for target in cast.struck:
        yield Damage(target, cast.value(numbers.damage), "physical")


class Lifeline(Amounts, frozen=True):
    below_share: Amount
    shield: Amount
    seconds: Amount


def lifeline(cast: Cast, numbers: Lifeline) -> Iterator[Effect]:
    left = (cast.me.hp - fixed(cast.cause.dealt)) / cast.me.stats.max_hp
    if cast.cause.damage_type == "magic" and left < cast.value(numbers.below_share):
        length = turns(cast.value(numbers.seconds))
        yield Apply(SELF, Buff("lifeline", "shield", cast.value(numbers.shield), length))
        yield Rest(cast.slot)


class Enlighten(Amounts, frozen=True):
    mana_share: Amount


def enlighten(cast: Cast, numbers: Enlighten) -> Iterator[Effect]:
    yield GainEnergy(points(cast.me.stats.max_energy) * cast.value(numbers.mana_share))


EFFECTS: dict[str, Ability[Any]] = {
    "potion": Ability(Potion, (Action("POTION", drink, costs_swing=False, not_during="potion"),)),
    "wounding": Ability(Wounds, triggers={"hit": wound_on_hit}),
    "thorns": Ability(Thorns, triggers={"struck": thorns}),
    "second_wind": Ability(SecondWind, triggers={"struck": second_wind}),
    "rage": Ability(Rage, triggers={"swing": rage}),
    "spellblade": Ability(Spellblade, triggers={"cast": ready_spellblade, "swing": spellblade}),
    "cleave": Ability(Cleave, (Action("CRESCENT", crescent, "area", costs_swing=False),), {"swing": splash}),
    "lifeline": Ability(Lifeline, triggers={"struck": lifeline}),
    "enlighten": Ability(Enlighten, triggers={"level_up": enlighten}),
}
