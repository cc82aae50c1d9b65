"""How an item is shown, whether or not anybody has drawn it."""

from functools import lru_cache

from msgspec import Struct

import engine
from engine import Patch
from engine.model import ItemNumbers, Stat, Stats, is_harmful
from matches.story.book import book
from matches.story.names import item_name, rarity_name
from matches.story.tips import Tip, item_tip, stat_line

_STAT_ICONS: dict[str, tuple[Stat, ...]] = {
    "swords": ("attack_damage", "bonus_attack_speed", "lethality", "life_steal"),
    "shield": ("armor", "magic_resist"),
    "health": ("max_hp", "hp_regen", "spell_vamp"),
    "energy": ("max_energy", "energy_regen", "ability_power"),
    "fast-forward": ("move_speed",),
    "clock": ("haste",),
}
_EFFECT_ICONS = {"potion": "health_potion", "thorns": "shield", "wounding": "wounds"}


class ItemDisplay(Struct, frozen=True):
    """`icon` is a symbol of icons.svg, and `tier` its rarity's rank, from 1."""

    tip: Tip
    icon: str
    is_drawn: bool
    tier: int = 1
    rarity: str = ""
    penalty: str = ""


@lru_cache(maxsize=4096)
def item_display(
    language: str, patch: Patch | None, item: str, level: int = 1, stats: Stats | None = None
) -> ItemDisplay:
    """Describe an item for a holder of that level and stats. Without a patch, it has no numbers."""
    is_drawn = item in engine.shipped_patch().items
    if patch is None:
        tier = item_display(language, engine.shipped_patch(), item).tier if is_drawn else 1
        name = Tip(item_name(language, None, item), "")
        return ItemDisplay(name, item if is_drawn else "item", is_drawn, tier)
    numbers = patch.balance.items[item]
    harms = stat_line(language, numbers, harmful=True)
    return ItemDisplay(
        item_tip(language, patch, item, level, stats),
        item if is_drawn else _icon(numbers),
        is_drawn,
        patch.balance.rarities.index(numbers.rarity) + 1,
        rarity_name(language, patch, numbers.rarity),
        harms and book(language).say("penalty", stats=harms),
    )


def _icon(item: ItemNumbers) -> str:
    gains = {stat for stat, value in item.stats.items() if value and not is_harmful(stat, value)}
    by_stat = next((icon for icon, stats in _STAT_ICONS.items() if gains.intersection(stats)), "item")
    return _EFFECT_ICONS.get(item.effect or "", by_stat)
