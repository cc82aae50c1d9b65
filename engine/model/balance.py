"""The schema of balance data. Times are in seconds and ranges in League units unless named otherwise."""

from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from engine.model.buffs import Stat
from engine.model.units import LARGEST

Number = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]
Positive = Annotated[float, Meta(gt=0, le=LARGEST)]
NonNegative = Annotated[float, Meta(ge=0, le=LARGEST)]
Share = Annotated[float, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=0, le=LARGEST)]
AtLeastOne = Annotated[int, Meta(ge=1, le=LARGEST)]
ByRank = Annotated[tuple[NonNegative, ...], Meta(min_length=1)]
Resource = Literal["energy", "mana", "none"]
Names = dict[str, str]  # By language, for what a designer can add without code.


def at_rank(values: tuple[float, ...], rank: int) -> float:
    """A single value holds for every rank."""
    return values[rank - 1] if len(values) > 1 else values[0]


class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Amount(Record, frozen=True):
    """A number that may grow with rank, with level (linear between the given levels) and with stats."""

    base: ByRank = (0.0,)
    by_level: tuple[tuple[AtLeastOne, Number], ...] = ()
    attack_damage: Number = 0
    bonus_attack_damage: Number = 0
    ability_power: Number = 0

    def at_level(self, level: int) -> float:
        if not self.by_level:
            return 0
        for (low, low_value), (high, high_value) in pairwise(self.by_level):
            if level < high:
                return low_value + (high_value - low_value) * (level - low if level > low else 0) / (
                    high - low
                )
        return self.by_level[-1][1]


class AbilityNumbers(Record, frozen=True):
    """What skills, passives, spells and item effects share. Their behaviour names the `amounts`."""

    cost: ByRank = (0.0,)
    cooldown: ByRank = (0.0,)
    range: NonNegative = 0
    inner_range: NonNegative = 0  # An area attack only grazes a champion this near, and passes over minions.
    recast_cost: ByRank = (0.0,)
    recast_range: NonNegative = 0
    recast_swings: Count = 0
    amounts: dict[str, Amount] = {}


class SkillNumbers(AbilityNumbers, frozen=True, kw_only=True):
    rank_levels: Annotated[tuple[AtLeastOne, ...], Meta(min_length=1)]


class Growth(Record, frozen=True):
    base: NonNegative
    growth: NonNegative = 0


class FormNumbers(Record, frozen=True):
    """What replaces a champion's own numbers in another form. A slot's ranks are the same in every form."""

    attack_range: Positive
    ranged: bool = False
    stats: dict[Stat, Growth] = {}
    skills: dict[str, AbilityNumbers] = {}


class BuildNumbers(Record, frozen=True):
    """A shopping list for a format with a purse, the most important item first."""

    items: tuple[str, ...]
    names: Names = {}


class Modifier(Record, frozen=True):
    """Multipliers of the two stats of these names, for one champion in one format."""

    damage_dealt: Positive = 1
    damage_taken: Positive = 1


class ChampionNumbers(Record, frozen=True):
    stats: dict[Stat, Growth]
    attack_speed: Positive
    attack_speed_ratio: Positive
    attack_range: Positive
    passive: AbilityNumbers
    skills: dict[str, SkillNumbers]
    skill_order: tuple[str, ...]
    recommended_items: tuple[str, ...]
    ranged: bool = False
    magic: bool = False  # Whether magic resist is worth more against this champion than armour.
    recommended_starter: str | None = None
    forms: dict[str, FormNumbers] = {}  # Besides the first, whose name is "".
    builds: dict[str, BuildNumbers] = {}  # The first is the default.
    modifiers: dict[str, Modifier] = {}  # By format.

    def in_form(self, form: str) -> "ChampionNumbers":
        if not form:
            return self
        own = self.forms[form]
        skills = {
            slot: replace(skill, **asdict(own.skills[slot])) if slot in own.skills else skill
            for slot, skill in self.skills.items()
        }
        stats = self.stats | own.stats
        return replace(self, attack_range=own.attack_range, ranged=own.ranged, stats=stats, skills=skills)

    @property
    def resource(self) -> Resource:
        return "mana" if "max_mana" in self.stats else "energy" if "max_energy" in self.stats else "none"


class ItemNumbers(AbilityNumbers, frozen=True, kw_only=True):
    price: Count
    rarity: str
    names: Names = {}
    stats: dict[Stat, Number] = {}
    penalties: tuple[Stat, ...] = ()  # The stats that are meant to harm its holder.
    effect: str | None = None
    carry_limit: AtLeastOne | None = None
    consumable: bool = False
    group: str | None = None  # A champion can carry only one item of a group.
    climb_only: bool = False  # No match's shop sells it, and no build may hold it.


class MinionNumbers(Record, frozen=True):
    per_wave: Count
    hp: Positive
    attack_damage: NonNegative
    attack_speed: NonNegative
    gold: NonNegative
    experience: NonNegative
    cells_behind_front: Count
    tower_shot_share: Share


class WaveNumbers(Record, frozen=True):
    melee: MinionNumbers
    caster: MinionNumbers
    first_turn: AtLeastOne
    every_turns: AtLeastOne
    cells_per_turn: AtLeastOne
    siege_cells: Count
    share_on_champions: NonNegative
    share_on_towers: NonNegative
    aggro_cells: Count
    cover_cells: Count
    screen_cells: NonNegative
    experience_range: NonNegative


class TowerNumbers(Record, frozen=True):
    attack_damage: NonNegative
    armor: Number
    range: Positive
    shots: Annotated[tuple[Count, ...], Meta(min_length=1)]
    share_without_minions: Share


class StanceNumbers(Record, frozen=True):
    farm_cells: Count
    push_cells: Count
    press_cells: Count
    all_in_cells: AtLeastOne
    dodge_cells: Count
    timeout_retreat_share: Share


class RecallNumbers(Record, frozen=True):
    channel_turns: AtLeastOne
    away_turns: AtLeastOne
    per_match: Count


class LevelNumbers(Record, frozen=True):
    experience: Annotated[tuple[NonNegative, ...], Meta(min_length=1)]
    growth_first: NonNegative
    growth_step: NonNegative


class Format(Record, frozen=True):
    cs_to_win: AtLeastOne
    tower_hp: Positive
    start_level: AtLeastOne
    turn_limit: AtLeastOne
    names: Names = {}
    purse: Count = 0  # Above 0, champions start with a build in place of the starting items.
    skills_placed: bool = False
    health_share: Positive = 1  # Of a champion's health, items included.
    minion_health_share: Positive = 1
    first_wave_turn: AtLeastOne | None = None  # None is as in `waves`.
    wave_every_turns: AtLeastOne | None = None

    def waves(self, usual: WaveNumbers) -> WaveNumbers:
        return replace(
            usual,
            melee=replace(usual.melee, hp=usual.melee.hp * self.minion_health_share),
            caster=replace(usual.caster, hp=usual.caster.hp * self.minion_health_share),
            first_turn=self.first_wave_turn or usual.first_turn,
            every_turns=self.wave_every_turns or usual.every_turns,
        )


class Balance(Record, frozen=True):
    gold_per_second: NonNegative
    starting_gold: NonNegative
    starting_items: tuple[str, ...]
    inventory_slots: AtLeastOne
    spell_slots: Count
    default_spells: tuple[str, ...]
    default_champion: str
    default_format: str
    attack_speed_limits: tuple[Positive, Positive]
    rarities: tuple[str, ...]
    formats: dict[str, Format]
    levels: LevelNumbers
    stances: StanceNumbers
    recall: RecallNumbers
    waves: WaveNumbers
    tower: TowerNumbers
    champions: dict[str, ChampionNumbers]
    spells: dict[str, AbilityNumbers]
    items: Annotated[dict[str, ItemNumbers], Meta(min_length=1)]
    rarity_names: dict[str, Names] = {}
    starters: tuple[str, ...] = ()  # What a player may take in place of the first starting item.
    sell_share: Share = 0.5
    least_control_seconds: NonNegative = 1  # Crowd control that is shorter than this costs no turn.

    @property
    def shop_items(self) -> dict[str, ItemNumbers]:
        """Those that a match outside the climb can have."""
        return {name: item for name, item in self.items.items() if not item.climb_only}
