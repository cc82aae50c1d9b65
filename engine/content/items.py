"""Effects that an item can name in the balance data. An item of stats alone needs none."""

from collections.abc import Iterator
from typing import Any

from engine.model.abilities import Ability, Action, Amounts, Cast
from engine.model.balance import Amount
from engine.model.buffs import Buff
from engine.model.choices import BASIC_ATTACK
from engine.model.effects import FOE, SELF, Apply, Damage, Effect
from engine.model.units import REGEN_SECONDS, TURN_SECONDS, turns, turns_after_this


class Potion(Amounts, frozen=True):
    health: Amount
    seconds: Amount


def drink(cast: Cast, numbers: Potion) -> Iterator[Effect]:
    length = max(turns(cast.value(numbers.seconds)), 1)
    regen = cast.value(numbers.health) * REGEN_SECONDS / (length * TURN_SECONDS)
    yield Apply(SELF, Buff("potion", "hp_regen", regen, length))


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


EFFECTS: dict[str, Ability[Any]] = {
    "potion": Ability(Potion, (Action("POTION", drink, costs_swing=False, not_during="potion"),)),
    "wounding": Ability(Wounds, triggers={"hit": wound_on_hit}),
    "thorns": Ability(Thorns, triggers={"struck": thorns}),
}
