"""Fitting a stored patch to a later version's rules, which may ask for numbers that it never had."""

from contextlib import suppress
from functools import reduce
from operator import getitem
from typing import Any

import msgspec

import engine

Place = tuple[str | int, ...]
Document = dict[str, Any]


def with_defaults(data: str) -> bytes:
    """What it lacks is as shipped, and what the rules no longer know is left out. Its own numbers stay."""
    document = msgspec.json.decode(data)
    shipped = msgspec.json.decode(engine.dump_patch(engine.shipped_patch()))
    for finding in engine.check_balance(document).findings:
        place = finding.place
        with suppress(LookupError):  # With no default, loading names what is missing.
            if finding.code in {"unknown_field", "unused_amount"}:
                del _at(document, place[:-1])[place[-1]]
            elif finding.code == "missing":
                _at(document, place[:-1])[place[-1]] = _default(place, document, shipped)
            elif finding.code == "needed" and place[-2] == "amounts":
                amounts = _at(document, place[:-2]).setdefault("amounts", {})
                amounts[place[-1]] = _default(place, document, shipped)
    return msgspec.json.encode(document)


def _default(place: Place, document: Document, shipped: Document) -> object:
    """A designer's own item takes after a shipped one with the same effect."""
    if place[0] == "items":
        effect = document["items"][place[1]].get("effect")
        alike = [name for name, item in shipped["items"].items() if item.get("effect") == effect]
        place = ("items", place[1] if place[1] in alike else alike[0], *place[2:])
    return _at(shipped, place)


def _at(document: Any, place: Place) -> Any:  # noqa: ANN401
    return reduce(getitem, place, document)
