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
# The copy of an attack from the second origin landed, with the caster's own or without it.
Echo = Literal["too", "alone"]

# Evasions: "blink" goes toward the caster's tower, "to_minion" to an allied minion, and "swap" to the second
# origin. With an attack, "pursue" follows the opponent anywhere, and "charge" up to the skill's range.
# "lunge" and "hop" go half that range: toward the opponent with an attack, or homeward as an evasion.
# "through_minion" goes the whole range through an enemy minion, which it strikes. It evades only skillshots.
Dash = Literal["blink", "hop", "to_minion", "swap", "pursue", "charge", "lunge", "through_minion"]

# "cast": the owner cast a skill. "swing": one basic attack landed, on anything; damage to what it `struck` is
# part of it. "hit": the owner damaged the opponent. "struck": the opponent damaged the owner.
Trigger = Literal["turn_start", "cast", "swing", "hit", "struck", "last_hit", "turn_end", "level_up"]


class Body(Protocol):
    """What an ability may read of a champion. Places are in its own side's coordinates."""

    hp: int
    level: int
    form: str
    stats: Stats
    buffs: Buffs
    start: Point
    at: Point
    began_hidden: bool

    @property
    def seen_at(self) -> Point:
        """Where the opponent believes that this champion began the turn."""

    def minions_within(self, cells: int, /) -> tuple[Minion, ...]:
        """The enemy minions within that distance."""


class Dummy(Struct):
    """A body outside any match, to try an ability on or with."""

    level: int
    stats: Stats
    hp: int = 0
    buffs: Buffs = ()
    start: Point = OWN_TOWER
    at: Point = OWN_TOWER
    seen_at: Point = OWN_TOWER
    form: str = ""
    began_hidden: bool = False

    def minions_within(self, _cells: int, /) -> tuple[Minion, ...]:
        return ()


class Cause(Struct, frozen=True, gc=False):
    """What set off a trigger. It is `chained` when that was itself a trigger's doing.

    `why` is how the attack landed, `amount` its damage before resistances and `dealt` after them.
    `on_hit` marks a trigger's addition to a swing.
    """

    source: str
    chained: bool = False
    on_hit: bool = False
    why: str = "exposed"
    echo: Echo | None = None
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
    """With a delivery it is an attack, with a dash alone an evasion, and with neither a self-cast."""

    id: str
    effects: Behaviour[N] = no_effects
    delivery: Delivery | None = None
    dash: Dash | None = None
    piercing: bool = False
    homing: bool = False
    recast: bool = False
    costs_swing: bool = True
    needs_mark: str | None = None  # It only reaches an opponent who bears this buff.
    not_during: str | None = None  # It is not offered while the caster bears this buff.
    only_during: str | None = None
    sweeps: bool = False  # A skillshot that strikes every minion in its way, and can be aimed at the wave.
    echoed: bool = False  # It is cast from the second origin too.
    spares_minions: bool = False  # An area attack that is of no use on a wave.
    replaces_swings: bool = False  # No swings follow it, even in an all-in.
    opens_fire: bool = False  # A self-cast after which the caster stands and swings.
    scouts: bool = False  # It is offered only against a hidden opponent, and reveals the caster.
    from_form: str | None = None  # A transform: it is offered only in the form that it leaves.
    stances: tuple[str, ...] = ()  # For a self-cast that pairs with only some of the usual ones.
    then_swings: bool = False  # A dash at the opponent, after which the caster swings as in an all-in.
    projectile: bool | None = None  # Whether a wall stops it. Unless this says so, only a skillshot is one.

    @property
    def is_projectile(self) -> bool:
        return self.delivery == "skillshot" if self.projectile is None else self.projectile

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
    forms: dict[str, dict[str, Ability[Any]]] = {}  # By form, the skills that replace those above.


class Content(Struct, frozen=True):
    champions: dict[str, ChampionBehaviour]
    spells: dict[str, Ability[Any]]
    item_effects: dict[str, Ability[Any]]
