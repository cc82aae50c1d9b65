"""What fits in a champion's inventory."""

from collections import Counter
from collections.abc import Iterable

from engine.model.balance import Balance


def slots_taken(balance: Balance, items: Iterable[str]) -> int:
    """Consumables of one kind share a slot."""
    return sum(1 if balance.items[name].consumable else count for name, count in Counter(items).items())
