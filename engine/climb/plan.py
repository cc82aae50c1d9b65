"""The climb as data: acts, opponents, rewards, events and tiers, with their words."""

from functools import cache
from pathlib import Path
from typing import Literal, get_args

import msgspec
from msgspec import Struct

from engine.challenges.course import Language
from engine.challenges.handicaps import Handicap
from engine.model.balance import Record

FILE = Path(__file__).resolve().parent.parent / "data" / "climb.toml"
LANGUAGES: tuple[Language, ...] = get_args(Language)
OPPONENTS_OFFERED = 2

Text = dict[str, str]  # By language.
Payment = Literal["", "cheapest", "costliest"]
RuleKind = Literal[
    "none",
    "foe_levels",  # Every opponent has `amount` more levels.
    "boss_levels",
    "foe_item",  # Every opponent also carries `item`, if it fits.
    "boss_item",
    "foe_cs",  # Every opponent starts with `amount` more CS.
    "foe_skill",  # Easy opponents play as normal ones.
    "boss_skill",  # Bosses play as hard ones.
    "health",  # The player starts each fight on `amount` percent of health at most.
    "tower",  # The player's tower starts on `amount` percent of its health.
    "gold",  # Wins and skipped items bring `amount` percent of their gold.
    "prices",  # The shop asks `amount` percent of its prices.
    "fewer_items",  # A win offers `amount` fewer items.
]


class Act(Record, frozen=True):
    """One fight for each of `ranks`, the last against a boss. `rarities` are the weights of its offers.

    Champions have `health` percent of their usual health and towers `tower_health`, since items add damage.
    """

    name: Text
    ranks: tuple[Text, ...]
    rarities: dict[str, int]
    health: int = 100
    tower_health: int = 100


class Reward(Record, frozen=True):
    """What a win brings. With `rarity` the items offered are at least that rare."""

    name: Text
    gold: int = 0
    levels: int = 0
    rarity: str = ""
    more_items: int = 0


class Opponent(Record, frozen=True):
    """`act` counts from 1, and `style` is a rival's. One with a handicap is a boss."""

    name: Text
    line: Text  # What they say when offered.
    act: int
    champion: str
    style: str
    difficulty: str
    level: int
    items: tuple[str, ...]
    reward: str
    handicap: Handicap | None = None

    @property
    def is_boss(self) -> bool:
        return self.handicap is not None


class Trade(Record, frozen=True):
    """Numbers below 0 are costs. It gives `item`, or one drawn of `rarity`, and takes the one that `pays`
    names. `handicap` holds for the next fight, and cannot be a seal."""

    label: Text
    outcome: Text
    gold: int = 0
    levels: int = 0
    lives: int = 0
    item: str = ""
    rarity: str = ""
    pays: Payment = ""
    handicap: Handicap | None = None


class Event(Record, frozen=True):
    """One of an act's events follows its first win. The player may always walk on."""

    name: Text
    text: Text
    act: int
    trades: tuple[Trade, ...]


class Tier(Record, frozen=True):
    """One rule, which holds in the tiers above too. `{amount}` in its text stands for the number."""

    text: Text
    kind: RuleKind = "none"
    amount: int = 0
    item: str = ""

    def stated(self, language: str) -> str:
        return self.text[language].replace("{amount}", str(self.amount))


class HeadStart(Record, frozen=True):
    """What one champion has at the start of a run, besides the usual."""

    levels: int = 0
    items: tuple[str, ...] = ()


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    """`left_out` are the patch's items that are never drawn."""

    format: str
    lives: int
    starting_gold: int
    starting_cs: int  # Of both sides, which shortens a fight.
    items_offered: int
    shop_size: int
    skip_gold: int
    left_out: tuple[str, ...]
    summit: Text  # The rank that the last win reaches.
    acts: tuple[Act, ...]
    rewards: dict[str, Reward]
    opponents: dict[str, Opponent]
    events: dict[str, Event]
    tiers: tuple[Tier, ...]
    head_starts: dict[str, HeadStart] = {}  # By champion.

    @property
    def ranks(self) -> tuple[Text, ...]:
        """The name of each fight, in order."""
        return tuple(rank for act in self.acts for rank in act.ranks)

    def rank_name(self, wins: int) -> Text:
        return (*self.ranks, self.summit)[wins]

    def place(self, rank: int) -> tuple[int, int]:
        """The act of a rank, from 1, and its place in that act, from 0. Ranks count from 0."""
        return [(number, at) for number, act in enumerate(self.acts, 1) for at in range(len(act.ranks))][rank]

    def is_boss_rank(self, rank: int) -> bool:
        act, at = self.place(rank)
        return at == len(self.acts[act - 1].ranks) - 1

    def pool(self, act: int, *, bosses: bool) -> list[str]:
        return sorted(key for key, foe in self.opponents.items() if (foe.act, foe.is_boss) == (act, bosses))


@cache
def shipped_plan() -> Plan:
    return msgspec.toml.decode(FILE.read_bytes(), type=Plan)


def dump_plan(plan: Plan) -> bytes:
    return msgspec.json.encode(plan)


def load_plan(data: bytes | str) -> Plan:
    return msgspec.json.decode(data, type=Plan)
