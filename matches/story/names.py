"""The names that a patch gives to items, formats and rarities. They are a designer's text, never a phrase."""

from collections.abc import Callable, Mapping

import engine
from engine import Patch
from engine.model import Balance, BuildNumbers, Format, ItemNumbers, Names


def item_name(language: str, patch: Patch | None, item: str) -> str:
    return _name(language, patch, item, lambda balance: _names_of(balance.items, item))


def format_name(language: str, patch: Patch, game_format: str) -> str:
    return _name(language, patch, game_format, lambda balance: _names_of(balance.formats, game_format))


def build_name(language: str, patch: Patch, champion: str, build: str) -> str:
    def names_in(balance: Balance) -> Names:
        return _names_of(balance.champions[champion].builds, build) if champion in balance.champions else {}

    return _name(language, patch, build, names_in)


def rarity_name(language: str, patch: Patch, rarity: str) -> str:
    return _name(language, patch, rarity, lambda balance: balance.rarity_names.get(rarity, {}))


def _names_of(table: Mapping[str, ItemNumbers | Format | BuildNumbers], key: str) -> Names:
    return table[key].names if key in table else {}


def _name(language: str, patch: Patch | None, key: str, names_in: Callable[[Balance], Names]) -> str:
    """Fall back on any other language, then on the shipped patch: older patches have no names."""
    for source in filter(None, (patch, engine.shipped_patch())):
        names = names_in(source.balance)
        for name in (names.get(language, ""), *names.values()):
            if name.strip():
                return name
    return key.replace("_", " ").title()
