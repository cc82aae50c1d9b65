from collections.abc import Iterator
from typing import Any

from engine.model.abilities import Ability, Action, Amounts, Cast
from engine.model.balance import Amount
from engine.model.buffs import Buff
from engine.model.effects import SELF, Apply, Effect, Heal
from engine.model.units import turns, turns_after_this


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


class Exhaust(Amounts, frozen=True):
    slow: Amount
    weaken_share: Amount
    seconds: Amount


def exhaust(cast: Cast, numbers: Exhaust) -> Iterator[Effect]:
    dealt, length = 1 - cast.value(numbers.weaken_share), turns_after_this(cast.value(numbers.seconds))
    for target in cast.struck:
        yield Apply(target, Buff("exhaust", "slow", cast.value(numbers.slow), length))
        yield Apply(target, Buff("exhaust", "damage_dealt", dealt, length, "multiply"))


class Ghost(Amounts, frozen=True):
    speed_share: Amount
    seconds: Amount


def ghost(cast: Cast, numbers: Ghost) -> Iterator[Effect]:
    speed, length = 1 + cast.value(numbers.speed_share), turns(cast.value(numbers.seconds))
    yield Apply(SELF, Buff("ghost", "move_speed", speed, length, "multiply"))


SPELLS: dict[str, Ability[Any]] = {
    "flash": Ability(Amounts, (Action("FLASH", dash="blink"),)),
    "ignite": Ability(Ignite, (Action("IGNITE", ignite, "targeted"),)),
    "barrier": Ability(Barrier, (Action("BARRIER", barrier),)),
    "heal": Ability(Healing, (Action("HEAL", heal),)),
    "exhaust": Ability(Exhaust, (Action("EXHAUST", exhaust, "targeted"),)),
    "ghost": Ability(Ghost, (Action("GHOST", ghost, costs_swing=False, stances=("ALL_IN", "RETREAT")),)),
}
