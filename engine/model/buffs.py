"""The one record for everything that modifies a champion: items, shields, slows, marks and burns."""

from functools import lru_cache
from typing import Final, Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from engine.model.lane import Point

# From the mildest to the hardest.
Control = Literal["silence", "charm", "stun", "airborne"]
CONTROLS: Final[tuple[Control, ...]] = get_args(Control)

Stat = Literal[
    "max_hp",
    "hp_regen",
    "max_energy",
    "energy_regen",
    "max_mana",
    "mana_regen",
    "attack_damage",
    "ability_power",
    "armor",
    "magic_resist",
    "bonus_attack_speed",
    "move_speed",
    "life_steal",
    "spell_vamp",
    "haste",
    "spell_haste",
    "lethality",
    "armor_penetration",
    "tenacity",
    "damage_dealt",
    "damage_taken",
    "attack_guard",
    "minion_damage",
    "shield",
    "burn",
    "bleed",
    "slow",
    "wounds",
    "revealed",
    "silence",
    "charm",
    "stun",
    "airborne",
    "wall",
]
LESS_IS_BETTER: frozenset[Stat] = frozenset(
    {"damage_taken", "burn", "bleed", "slow", "wounds", "revealed", *CONTROLS}
)
OVER_TIME: Final[dict[Stat | None, Literal["true", "physical"]]] = {"burn": "true", "bleed": "physical"}

LASTING: Final = 0  # As a buff's turns: time does not end it.


def is_harmful(stat: Stat, value: float) -> bool:
    return value > 0 if stat in LESS_IS_BETTER else value < 0


class Buff(Struct, frozen=True, omit_defaults=True, gc=False, cache_hash=True, forbid_unknown_fields=True):
    """`turns` counts the current one. With no stat it is a plain mark; with charges it ends with them.

    One that `renews` gives the older stacks of its tag its own time. One with a place, `at`, gives its
    bearer a second origin: echoed attacks are also cast from there, and a swap goes there.
    """

    tag: str
    stat: Stat | None = None
    value: float = 0.0
    turns: int = 1
    mode: Literal["add", "multiply"] = "add"
    stack_cap: int = 1
    removable: bool = True
    charges: int = 0
    renews: bool = False
    at: Point | None = None

    @property
    def hinders(self) -> bool:
        change = self.value - 1 if self.mode == "multiply" else self.value
        return self.stat is not None and is_harmful(self.stat, change)

    @property
    def dooms(self) -> bool:
        """Whether it is the opponent's mark, and there to stay. A mark that adds to damage has to be one."""
        return not (self.removable or self.stat or self.at or self.tag.startswith(recast_tag("")))


Buffs = tuple[Buff, ...]


def find(buffs: Buffs, tag: str) -> Buff | None:
    for buff in buffs:
        if buff.tag == tag:
            return buff
    return None


def stacks(buffs: Buffs, tag: str) -> int:
    return sum([buff.tag == tag for buff in buffs])


@lru_cache(maxsize=4096)
def _shared(buffs: Buffs) -> Buffs:
    """Equal results are one object, which makes looking up stats cheap."""
    return buffs


@lru_cache(maxsize=2048)
def added(buffs: Buffs, new: Buff) -> Buffs:
    """At the stack cap the stack with the least time left gives way."""
    kept = [replace(buff, turns=new.turns) if new.renews and buff.tag == new.tag else buff for buff in buffs]
    alike = [buff for buff in kept if buff.tag == new.tag and buff.stat == new.stat]
    if len(alike) >= new.stack_cap:
        kept.remove(min(alike, key=lambda buff: buff.turns))
    # A fixed order keeps the state the same whichever side's effect was applied first.
    kept = sorted([*kept, new], key=lambda buff: (buff.tag, buff.turns, buff.stat or "", buff.value))
    return _shared(tuple(kept))


@lru_cache(maxsize=2048)
def with_charge_spent(buffs: Buffs, tag: str) -> Buffs:
    kept = [buff for buff in buffs if buff.tag != tag or buff.charges > 1]
    return _shared(
        tuple([replace(buff, charges=buff.charges - 1) if buff.tag == tag else buff for buff in kept])
    )


@lru_cache(maxsize=2048)
def aged(buffs: Buffs) -> Buffs:
    running = [
        buff if buff.turns == LASTING else replace(buff, turns=buff.turns - 1)
        for buff in buffs
        if buff.turns != 1
    ]
    return _shared(tuple(running))


@lru_cache(maxsize=2048)
def cleansed(buffs: Buffs, tag: str | None, stat: Stat | None) -> Buffs:
    """Without the removable ones that have that tag, or are of that kind."""
    kept = [
        buff for buff in buffs if not (buff.removable and (buff.tag == tag or (stat and buff.stat == stat)))
    ]
    return _shared(tuple(kept))


@lru_cache(maxsize=2048)
def telling(buffs: Buffs) -> Buffs:
    """Only what bears on stats. Without plain marks, tags and the time left, few sets of buffs differ."""
    kept = [
        Buff("", buff.stat, buff.value, mode=buff.mode, at=buff.at) for buff in buffs if buff.stat or buff.at
    ]
    return _shared(tuple(kept))


def recast_tag(slot: str) -> str:
    return f"recast_{slot}"
