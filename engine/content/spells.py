from collections.abc import Iterator
from typing import Any

from engine.model.abilities import Ability, Action, Amounts, Cast
from engine.model.balance import Amount
from engine.model.buffs import Buff
from engine.model.effects import SELF, Apply, Effect, Heal
from engine.model.units import turns


class Ignite(Amounts, frozen=True):
    damage: Amount
    wounds: Amount
    seconds: Amount


def ignite(cast: Cast, numbers: Ignite) -> Iterator[Effect]:
    length = turns(cast.value(numbers.seconds))
    for target in cast.struck:
        yield Apply(target, Buff("ignite", "burn", cast.value(numbers.damage) / max(length, 1), length))
        yield Apply(target, Buff("ignite", "wounds", cast.value(numbers.wounds), length))


class Barrier(Amounts, frozen=True):
    shield: Amount
    seconds: Amount


def barrier(cast: Cast, numbers: Barrier) -> Iterator[Effect]:
    yield Apply(
        SELF, Buff("barrier", "shield", cast.value(numbers.shield), turns(cast.value(numbers.seconds)))
    )


class Healing(Amounts, frozen=True):
    health: Amount


def heal(cast: Cast, numbers: Healing) -> Iterator[Effect]:
    yield Heal(cast.value(numbers.health))


SPELLS: dict[str, Ability[Any]] = {
    "flash": Ability(Amounts, (Action("FLASH", dash="blink"),)),
    "ignite": Ability(Ignite, (Action("IGNITE", ignite, "targeted"),)),
    "barrier": Ability(Barrier, (Action("BARRIER", barrier),)),
    "heal": Ability(Healing, (Action("HEAL", heal),)),
}
