"""The one record for everything that modifies a champion: items, shields, slows, marks and burns."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Stat = Literal[
    "max_hp",
    "hp_regen",
    "max_energy",
    "energy_regen",
    "attack_damage",
    "ability_power",
    "armor",
    "magic_resist",
    "bonus_attack_speed",
    "move_speed",
    "life_steal",
    "spell_vamp",
    "haste",
    "lethality",
    "shield",
    "burn",
    "slow",
    "wounds",
    "revealed",
]
LESS_IS_BETTER: frozenset[Stat] = frozenset({"burn", "slow", "wounds", "revealed"})


def is_harmful(stat: Stat, value: float) -> bool:
    return value > 0 if stat in LESS_IS_BETTER else value < 0


class Buff(Struct, frozen=True, omit_defaults=True, gc=False, cache_hash=True, forbid_unknown_fields=True):
    """`turns` counts the current one. With no stat it is a plain mark; with charges it ends with them."""

    tag: str
    stat: Stat | None = None
    value: float = 0.0
    turns: int = 1
    mode: Literal["add", "multiply"] = "add"
    stack_cap: int = 1
    removable: bool = True
    charges: int = 0


Buffs = tuple[Buff, ...]


def find(buffs: Buffs, tag: str) -> Buff | None:
    for buff in buffs:
        if buff.tag == tag:
            return buff
    return None


# These are cached because equal results are then one object, which makes looking up stats cheap.
@lru_cache(maxsize=4096)
def added(buffs: Buffs, new: Buff) -> Buffs:
    """At the stack cap the stack with the least time left gives way."""
    stacks = [buff for buff in buffs if buff.tag == new.tag and buff.stat == new.stat]
    kept = list(buffs)
    if len(stacks) >= new.stack_cap:
        kept.remove(min(stacks, key=lambda buff: buff.turns))
    # A fixed order keeps the state the same whichever side's effect was applied first.
    return tuple(sorted([*kept, new], key=lambda buff: (buff.tag, buff.turns, buff.stat or "", buff.value)))


@lru_cache(maxsize=4096)
def with_charge_spent(buffs: Buffs, tag: str) -> Buffs:
    return tuple(
        replace(buff, charges=buff.charges - 1) if buff.tag == tag else buff
        for buff in buffs
        if buff.tag != tag or buff.charges > 1
    )


@lru_cache(maxsize=4096)
def aged(buffs: Buffs) -> Buffs:
    return tuple([replace(buff, turns=buff.turns - 1) for buff in buffs if buff.turns > 1])


def recast_tag(slot: str) -> str:
    return f"recast_{slot}"
