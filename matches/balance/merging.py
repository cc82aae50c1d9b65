"""The three-way merge by which forms, imports, rollbacks and upgrades change the draft.

The draft and the incoming rows both come from a base. A cell that one side changed takes that side's value,
and one that both changed differently is a conflict. Each rank of a list is a cell.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import msgspec

from matches.balance.keyed import Address, Rows, owners, packed, without_uses_of
from matches.balance.tables import TABLES
from matches.balance.tables.fields import Numbers, Wholes
from matches.balance.tables.shop import Item, Rarity

DRAFT, INCOMING = "draft", "incoming"
# `DRAFT` or `INCOMING`, by the ids of conflicts.
Decisions = Mapping[str, str]
# A base that equals neither side. It makes a conflict where nobody can tell who changed a cell.
UNKNOWN = object()


@dataclass(frozen=True)
class Difference:
    """A cell in which the two sides differ. `rank` counts from 1, and is 0 for a whole value.

    With no `field`, a side added or removed the row. The values are then `Rows`: it, and the rows it owns.
    """

    address: Address
    field: str | None
    rank: int
    base: Any
    drafted: Any
    incoming: Any

    @property
    def is_conflict(self) -> bool:
        return self.base not in (self.drafted, self.incoming)

    @property
    def id(self) -> str:
        """The id includes the draft's value, so that a decision never applies to a value that nobody saw."""
        table, key = self.address
        drafted = self.drafted if self.field else packed(self.drafted)
        content = msgspec.json.encode((table.table_name(), key, self.field, self.rank, drafted))
        return f"conflict-{sha256(content).hexdigest()[:12]}"


@dataclass(frozen=True)
class Merge:
    draft: Rows
    incoming: Rows
    differences: list[Difference]

    @property
    def conflicts(self) -> list[Difference]:
        return [each for each in self.differences if each.is_conflict]

    def undecided(self, decisions: Decisions) -> list[Difference]:
        return [each for each in self.conflicts if decisions.get(each.id) not in (DRAFT, INCOMING)]

    def result(self, decisions: Decisions) -> Rows:
        """In a conflict that is not decided, the draft's value stands."""
        rows = {address: dict(cells) for address, cells in self.draft.items()}
        ranks: dict[tuple[Address, str], dict[int, Any]] = defaultdict(dict)
        for each in self.differences:
            if not (decisions.get(each.id) == INCOMING if each.is_conflict else each.base == each.drafted):
                continue
            if each.field is None:
                for address in each.drafted.keys() - each.incoming.keys():
                    rows.pop(address, None)
                rows |= each.incoming
            elif each.rank:
                ranks[each.address, each.field][each.rank] = each.incoming
            else:
                rows[each.address][each.field] = each.incoming
        for (address, field), taken in ranks.items():
            rows[address][field] = self._with_ranks(address, field, taken)
        return without_uses_of((self.draft | self.incoming).keys() - rows.keys(), rows)

    def whole_result(self, decisions: Decisions) -> Rows:
        """Like `result`, for all the tables. A removed rarity stays while an item still uses it."""
        rows, known = self.result(decisions), self.incoming | self.draft
        used: list[Address] = [(Rarity, (row["rarity"],)) for at, row in rows.items() if at[0] is Item]
        return rows | {rarity: known[rarity] for rarity in used if rarity not in rows}

    def _with_ranks(self, address: Address, field: str, taken: dict[int, Any]) -> list[Any]:
        drafted, incoming = self.draft[address][field], self.incoming[address][field]
        count = max(len(drafted), len(incoming), *taken)
        ranks = [taken.get(n, own) for n, own in enumerate(ranks_of(address, field, drafted, count), 1)]
        if ranks == ranks_of(address, field, incoming, count):
            return list(incoming)
        return [value for value in ranks if value is not None]


def merge(*, base: Rows, draft: Rows, incoming: Rows) -> Merge:
    sides = (base, draft, incoming)
    owned: dict[Address, list[Address]] = defaultdict(list)
    addresses = sorted(draft | incoming | base, key=lambda address: TABLES.index(address[0]))
    for address in addresses:
        for owner in owners(address):
            owned[owner].append(address)
    differences, covered = list[Difference](), set[Address]()
    for address in addresses:
        if address in covered:
            continue
        if all(address in side for side in sides):
            differences += _cells(address, *(side[address] for side in sides))
        elif any(address in side for side in sides):
            # An item goes with its stats, so that those of two new items with one id cannot mix.
            family = [address, *owned[address]]
            covered.update(family)
            old, own, new = ({each: side[each] for each in family if each in side} for side in sides)
            if own != new:
                differences.append(Difference(address, None, 0, old, own, new))
    return Merge(draft, incoming, differences)


def ranks_of(address: Address, field: str, values: list[Any], count: int) -> list[Any]:
    """Spread a list over `count` cells. A single value fills them all, except in levels and shots."""
    if len(values) == 1 and not isinstance(address[0].column(field), Wholes):
        return values * count
    return [*values, *[None] * (count - len(values))]


def _cells(
    address: Address, base: dict[str, Any], draft: dict[str, Any], incoming: dict[str, Any]
) -> Iterator[Difference]:
    for field, drafted in draft.items():
        if drafted == incoming[field]:
            continue
        column, old = address[0].column(field), base.get(field)
        if old is None and not column.null:
            old = drafted  # The column came after the base, so the draft holds what a migration filled in.
        whole = Difference(address, field, 0, old, drafted, incoming[field])
        if isinstance(column, Numbers) and all((old, drafted, whole.incoming)):
            yield from _ranks(whole, field)
        else:
            yield whole


def _ranks(whole: Difference, field: str) -> list[Difference]:
    lists = (whole.base, whole.drafted, whole.incoming)
    count = max(map(len, lists))
    old, own, new = (ranks_of(whole.address, field, values, count) for values in lists)
    if own == new:
        return [] if whole.is_conflict else [whole]  # The same numbers, written once or for each rank.
    if len(whole.drafted) == len(whole.incoming) == 1 or (
        None in own + new and not _ends_merge(old, own, new)
    ):
        return [whole]
    cells = enumerate(zip(old, own, new, strict=True), 1)
    return [Difference(whole.address, field, rank, *cell) for rank, cell in cells if cell[1] != cell[2]]


def _ends_merge(old: list[Any], own: list[Any], new: list[Any]) -> bool:
    """Where ranks were added or removed, one side must have left them alone, or the list could get a gap."""
    end = min(side.index(None) for side in (old, own, new) if None in side)
    return old[end:] in (own[end:], new[end:]) or own[end:] == new[end:]
