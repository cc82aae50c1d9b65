"""How content declares behaviour: an ability has actions that a player chooses, and triggers."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, Literal, Protocol, TypeVar

from msgspec import Struct

from engine.model.balance import Amount, at_rank
from engine.model.buffs import Buffs
from engine.model.effects import DamageType, Effect, Target
from engine.model.stats import Stats

Delivery = Literal["skillshot", "area", "targeted"]

# "blink" goes toward his own tower, "to_minion" to one of his minions, "pursue" after the opponent.
Dash = Literal["blink", "to_minion", "pursue"]

# "cast": he cast a skill. "swing": one basic attack landed, on anything.
# "hit": he damaged the opponent. "struck": the opponent damaged him.
Trigger = Literal["cast", "swing", "hit", "struck"]


class Body(Protocol):
    """What an ability may read of a champion."""

    hp: int
    level: int
    stats: Stats
    buffs: Buffs


class Cause(Struct, frozen=True, gc=False):
    """What set off a trigger. It is `chained` when that was itself a trigger's doing."""

    source: str
    chained: bool = False
    damage_type: DamageType | None = None


class Cast(Struct, frozen=True, gc=False):
    """One use of an ability. `landed` says that it hit the opponent, or the wave that it was aimed at."""

    me: Body
    foe: Body
    slot: str
    rank: int
    cause: Cause
    struck: tuple[Target, ...] = ()
    landed: bool = False

    def value(self, amount: Amount) -> float:
        value = at_rank(amount.base, self.rank)
        if amount.by_level:
            value += amount.at_level(self.me.level)
        if amount.attack_damage or amount.bonus_attack_damage or amount.ability_power:
            stats = self.me.stats
            value += amount.attack_damage * stats.attack_damage
            value += amount.bonus_attack_damage * stats.bonus_attack_damage
            value += amount.ability_power * stats.ability_power
        return max(value, 0.0)  # An item's penalty can make a stat negative.


class Amounts(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of each ability's own list of numbers, whose fields are all of type `Amount`."""


N = TypeVar("N", bound=Amounts)
Behaviour = Callable[[Cast, N], Iterable[Effect]]


def no_effects(_cast: Cast, _numbers: Amounts) -> Iterable[Effect]:
    return ()


class Action(Struct, Generic[N], frozen=True):
    """With a delivery it is an attack, with a dash alone an evasion, and with neither it acts on himself."""

    id: str
    effects: Behaviour[N] = no_effects
    delivery: Delivery | None = None
    dash: Dash | None = None
    piercing: bool = False
    homing: bool = False
    recast: bool = False
    costs_swing: bool = True
    needs_mark: str | None = None  # It only reaches an opponent who bears this buff.
    not_during: str | None = None  # It is not offered while he bears this buff.


class Ability(Struct, Generic[N], frozen=True):
    numbers: type[N]
    actions: tuple[Action[N], ...] = ()
    triggers: dict[Trigger, Behaviour[N]] = {}


class ChampionBehaviour(Struct, frozen=True):
    passive: Ability[Any]
    skills: dict[str, Ability[Any]]


class Content(Struct, frozen=True):
    champions: dict[str, ChampionBehaviour]
    spells: dict[str, Ability[Any]]
    item_effects: dict[str, Ability[Any]]
