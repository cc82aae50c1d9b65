"""The one place where a champion's stats are derived from level, items and buffs."""

from collections.abc import Iterable
from typing import get_args

from msgspec import Struct

from engine.model.balance import Balance, ChampionNumbers, Resource
from engine.model.buffs import CONTROLS, Buff, Control, Stat
from engine.model.lane import Point
from engine.model.units import CELL_UNITS, TURN_SECONDS, cells, fixed, regeneration_a_turn

_ONLY_STRONGEST_COUNTS = {"slow", "wounds"}
_MOST_TENACITY = 0.7
_NEUTRAL: dict[Stat, float] = dict.fromkeys(get_args(Stat), 0.0) | {"damage_dealt": 1, "damage_taken": 1}
_RESOURCES: dict[Resource, tuple[Stat | None, Stat | None]] = {
    "energy": ("max_energy", "energy_regen"),
    "mana": ("max_mana", "mana_regen"),
    "none": (None, None),
}


class Stats(Struct, frozen=True, gc=False):
    """Whole numbers are fixed-point amounts, or cells where the name is `move` or `reach`.

    "Energy" is the champion's resource of any kind. `burn` is all damage over time borne, before armour.
    """

    max_hp: int
    hp_per_turn: int
    max_energy: int
    energy_per_turn: int
    attack_damage: float
    bonus_attack_damage: float
    swing_damage: int
    swings_per_turn: int
    ability_power: float
    armor: float
    magic_resist: float
    lethality: float
    haste: float
    life_steal: float
    spell_vamp: float
    healing_share: float
    move: int
    reach: int
    shield: int
    burn: int
    revealed: bool
    spell_haste: float
    armor_penetration: float
    tenacity: float
    damage_dealt: float
    damage_taken: float
    attack_guard: float
    minion_damage: float
    control: Control | None
    second_origin: Point | None
    walled: bool  # No projectile reaches this champion.


def _hardest_control(value: dict[Stat, float]) -> Control | None:
    for control in reversed(CONTROLS):
        if value[control]:
            return control
    return None


def derive(balance: Balance, champion: ChampionNumbers, level: int, buffs: Iterable[Buff]) -> Stats:
    """Each stat is (base + growth + everything added) × every multiplier."""
    curve = (level - 1) * (balance.levels.growth_first + balance.levels.growth_step * (level - 1))
    value = _NEUTRAL.copy()
    for stat, numbers in champion.stats.items():
        value[stat] += numbers.base + numbers.growth * curve
    base_attack_damage, second_origin = value["attack_damage"], None

    multipliers = []
    for buff in buffs:
        if buff.stat is None:
            second_origin = buff.at or second_origin
        elif buff.mode == "multiply":
            multipliers.append((buff.stat, buff.value))
        elif buff.stat in _ONLY_STRONGEST_COUNTS:
            value[buff.stat] = max(value[buff.stat], buff.value)
        else:
            value[buff.stat] += buff.value
    for stat, factor in multipliers:
        value[stat] *= factor

    slowest, fastest = balance.attack_speed_limits
    attack_speed = champion.attack_speed + champion.attack_speed_ratio * value["bonus_attack_speed"]
    tenacity = min(value["tenacity"], _MOST_TENACITY)
    speed = max(value["move_speed"] * (1 - value["slow"] * (1 - tenacity)), 0)
    pool, regen = _RESOURCES[champion.resource]
    return Stats(
        max_hp=max(fixed(value["max_hp"]), 1),
        hp_per_turn=fixed(regeneration_a_turn(value["hp_regen"])),
        max_energy=fixed(value[pool]) if pool else 0,
        energy_per_turn=fixed(regeneration_a_turn(value[regen])) if regen else 0,
        attack_damage=value["attack_damage"],
        bonus_attack_damage=value["attack_damage"] - base_attack_damage,
        swing_damage=fixed(value["attack_damage"] + value["minion_damage"]),
        swings_per_turn=fixed(min(max(attack_speed, slowest), fastest) * TURN_SECONDS),
        ability_power=value["ability_power"],
        armor=value["armor"],
        magic_resist=value["magic_resist"],
        lethality=value["lethality"],
        haste=max(value["haste"], 0),
        life_steal=value["life_steal"],
        spell_vamp=value["spell_vamp"],
        healing_share=max(1 - value["wounds"], 0),
        move=fixed(speed * TURN_SECONDS) // fixed(CELL_UNITS),
        reach=cells(champion.attack_range),
        shield=fixed(value["shield"]),
        burn=fixed(value["burn"] + value["bleed"]),
        revealed=value["revealed"] > 0,
        spell_haste=max(value["spell_haste"], 0),
        armor_penetration=min(value["armor_penetration"], 1),
        tenacity=tenacity,
        damage_dealt=max(value["damage_dealt"], 0),
        damage_taken=max(value["damage_taken"], 0),
        attack_guard=min(value["attack_guard"], 1),
        minion_damage=value["minion_damage"],
        control=_hardest_control(value),
        second_origin=second_origin,
        walled=value["wall"] > 0,
    )
