"""Fitting a player's items, spells and format to what a patch has."""

from collections import Counter
from collections.abc import Iterable

from engine.model.balance import Balance

BRAWL = "brawl"


def slots_taken(balance: Balance, items: Iterable[str]) -> int:
    """Consumables of one kind share a slot."""
    return sum(1 if balance.items[name].consumable else count for name, count in Counter(items).items())


def price_of(balance: Balance, items: Iterable[str]) -> int:
    return sum(balance.items[name].price for name in items)


def fitted_spells(balance: Balance, wanted: Iterable[str]) -> tuple[str, ...]:
    """As many of these as the patch allows, and its defaults in the slots that are left."""
    known = [spell for spell in (*wanted, *balance.default_spells) if spell in balance.spells]
    return tuple(dict.fromkeys(known))[: balance.spell_slots]


def starters(balance: Balance) -> tuple[str, ...]:
    """What a player may start with in the first slot. The first is the default."""
    return (
        tuple(dict.fromkeys((balance.starting_items[0], *balance.starters))) if balance.starting_items else ()
    )


def starting_items(balance: Balance, starter: str | None) -> tuple[str, ...]:
    return (starter, *balance.starting_items[1:]) if starter else balance.starting_items


def group_clash(balance: Balance, items: Iterable[str]) -> str | None:
    groups = Counter(filter(None, (balance.items[name].group for name in items)))
    return next((group for group, count in groups.items() if count > 1), None)


def featured_format(balance: Balance) -> str:
    """The one that the site offers first."""
    return playable_format(balance, BRAWL)


def playable_format(balance: Balance, wanted: str | None) -> str:
    return wanted if wanted and wanted in balance.formats else balance.default_format
