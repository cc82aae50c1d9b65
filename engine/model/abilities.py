"""How content declares behaviour: an ability has actions that a player chooses, and triggers."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, Literal, Protocol, TypeVar

from msgspec import Struct

from engine.model.balance import Amount, at_rank
from engine.model.buffs import Buffs
from engine.model.effects import DamageType, Effect, Minion, Target
from engine.model.lane import OWN_TOWER, Point, distance, mirror
from engine.model.stats import Stats
from engine.model.units import points

Delivery = Literal["skillshot", "area", "targeted"]

# Evasions: "blink" goes toward his tower, "to_minion" to one of his minions, and "swap" to his shadow.
# With an attack, "pursue" follows the opponent anywhere. "lunge" and "hop" are two ways to use one skill:
# half its range toward the opponent with an attack, or toward his tower as an evasion.
Dash = Literal["blink", "hop", "to_minion", "swap", "pursue", "lunge"]

# "cast": he cast a skill. "swing": one basic attack landed, on anything; damage to what it `struck` is part
# of it. "hit": he damaged the opponent. "struck": the opponent damaged him.
Trigger = Literal["turn_start", "cast", "swing", "hit", "struck", "last_hit", "turn_end", "level_up"]


class Body(Protocol):
    """What an ability may read of a champion. Places are in his own side's coordinates."""

    hp: int
    level: int
    stats: Stats
    buffs: Buffs
    start: Point
    at: Point

    @property
    def seen_at(self) -> Point:
        """Where his opponent believes that he began the turn."""

    def minions_within(self, cells: int, /) -> tuple[Minion, ...]:
        """The enemy's."""


class Dummy(Struct):
    """A body outside any match, to try an ability on or with."""

    level: int
    stats: Stats
    hp: int = 0
    buffs: Buffs = ()
    start: Point = OWN_TOWER
    at: Point = OWN_TOWER
    seen_at: Point = OWN_TOWER

    def minions_within(self, _cells: int, /) -> tuple[Minion, ...]:
        return ()


class Cause(Struct, frozen=True, gc=False):
    """What set off a trigger. It is `chained` when that was itself a trigger's doing.

    `why` is how the attack landed, `by_self` and `by_shadow` whose copy of it did, and `amount` is its damage
    before resistances and `dealt` after them. `on_hit` is a trigger's addition to a swing.
    """

    source: str
    chained: bool = False
    on_hit: bool = False
    why: str = "exposed"
    by_self: bool = True
    by_shadow: bool = False
    damage_type: DamageType | None = None
    amount: float = 0
    dealt: float = 0


class Cast(Struct, frozen=True, gc=False):
    """One use of an ability. `landed` says that it hit the opponent, or the wave that it was aimed at."""

    me: Body
    foe: Body
    slot: str
    rank: int
    cause: Cause
    struck: tuple[Target, ...] = ()
    landed: bool = False

    @property
    def gap(self) -> float:
        return distance(self.me.at, mirror(self.foe.at))

    def value(self, amount: Amount) -> float:
        value = at_rank(amount.base, self.rank)
        if amount.by_level:
            value += amount.at_level(self.me.level)
        if amount.attack_damage or amount.bonus_attack_damage or amount.ability_power:
            stats = self.me.stats
            value += amount.attack_damage * stats.attack_damage
            value += amount.bonus_attack_damage * stats.bonus_attack_damage
            value += amount.ability_power * stats.ability_power
        return value if value >= 0 else 0.0  # An item's penalty can make a stat negative.


class Amounts(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of each ability's own list of numbers, whose fields are all of type `Amount`."""


N = TypeVar("N", bound=Amounts)
Behaviour = Callable[[Cast, N], Iterable[Effect]]


def missing_health(body: Body) -> float:
    return points(body.stats.max_hp - body.hp)


def health_share(body: Body) -> float:
    return body.hp / body.stats.max_hp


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
    only_during: str | None = None
    sweeps: bool = False  # A skillshot that strikes every minion in its way, and can be aimed at the wave.
    echoed: bool = False  # His shadow casts it too.
    spares_minions: bool = False  # An area attack that is of no use on a wave.
    replaces_swings: bool = False  # None follow it, even in an all-in.
    opens_fire: bool = False  # He casts it on himself, and stands and swings.
    scouts: bool = False  # It is offered only against a hidden opponent, and gives his own place away.
    stances: tuple[str, ...] = ()  # For a cast on himself, if it pairs with only some of the usual ones.

    @property
    def clears_waves(self) -> bool:
        return self.sweeps or (self.delivery == "area" and not self.spares_minions)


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
