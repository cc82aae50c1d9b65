"""The bounds of a cell, as the engine's schema and its limits for publishing state them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext
from msgspec import inspect

import engine
from engine import range_at
from engine.model import LARGEST, Balance
from matches.balance.findings import sentence
from matches.balance.labels import number_text
from matches.balance.tables.fields import Unit
from matches.core.patch_defaults import Place

_SCHEMA = inspect.type_info(Balance)
# A higher upper bound is mentioned only in the error for exceeding it.
_WORTH_SAYING = 100_000


class Bounds(NamedTuple):
    least: float = -LARGEST
    most: float = LARGEST
    above: bool = False  # True if `least` itself is excluded.
    whole: bool = False

    def complaint(self, value: float, unit: Unit) -> str | None:
        faults = {
            "not_whole": self.whole and value % 1 != 0,
            "not_above": self.above and value <= self.least,
            "too_small": value < self.least,
            "too_large": value > self.most,
        }
        limits = {"least": number_text(self.least, unit), "most": number_text(self.most, unit)}
        code = next((code for code, broken in faults.items() if broken), None)
        return sentence(engine.Finding("error", (), code, limits)) if code else None

    def text(self, unit: Unit) -> str:
        limits = {"least": number_text(self.least, unit), "most": number_text(self.most, unit)}
        if self.least == self.most:
            return gettext("only %(least)s") % limits
        if self.most < _WORTH_SAYING:
            wording = (
                gettext("above %(least)s, up to %(most)s") if self.above else gettext("%(least)s to %(most)s")
            )
            return wording % limits
        if self.above:
            return gettext("above %(least)s") % limits
        return gettext("%(least)s or more") % limits if self.least > -LARGEST else ""


def bounds_at(place: Place) -> list[Bounds]:
    """Return the bounds of a number, of a list's items, or of each half of a list's pairs."""
    return list(_numbers(_type_at(place), place))


def is_in_schema(place: Place) -> bool:
    return _type_at(place) is not None


def _type_at(place: Place) -> inspect.Type | None:
    kind: Any = _SCHEMA
    for part in place:
        if isinstance(kind, inspect.StructType):
            kind = next((field.type for field in kind.fields if field.name == part), None)
        elif isinstance(kind, inspect.DictType):
            kind = kind.value_type
        elif isinstance(kind, inspect.TupleType):
            kind = kind.item_types[int(part)]
        elif isinstance(kind, inspect.VarTupleType):
            kind = kind.item_type
    return kind if isinstance(kind, inspect.Type) else None


def _numbers(kind: inspect.Type | None, place: Place) -> Iterator[Bounds]:
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        least, most = range_at(place)
        least = max(bound for bound in (least, kind.gt, kind.ge) if bound is not None)
        most = most if kind.le is None else min(most, kind.le)
        yield Bounds(least, most, least == kind.gt, isinstance(kind, inspect.IntType))
    elif isinstance(kind, inspect.VarTupleType):
        yield from _numbers(kind.item_type, (*place, 0))
    elif isinstance(kind, inspect.TupleType):
        for index, each in enumerate(kind.item_types):
            yield from _numbers(each, (*place, index))
    elif isinstance(kind, inspect.UnionType):
        for each in kind.types:
            yield from _numbers(each, place)
