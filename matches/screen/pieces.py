"""Fragments that are compared before they are drawn, and sent only as far as they changed."""

from collections.abc import Callable

from django.utils.safestring import SafeString
from msgspec import Struct


class Piece(Struct, frozen=True, gc=False):
    """One element with an id: `draw` takes its `facts`, and then the HTML of the pieces `inside` it."""

    draw: Callable[..., SafeString]
    facts: tuple[object, ...]
    inside: tuple["Piece | SafeString", ...] = ()

    def __str__(self) -> SafeString:
        return self.draw(*self.facts, *map(str, self.inside)) if self.inside else self.draw(*self.facts)


Part = Piece | SafeString
Parts = dict[str, Part]


def changes(shown: Parts, parts: Parts) -> str:
    """The elements that bring a page with `shown` up to date."""
    return "".join([_change(old, new) for name, new in parts.items() if (old := shown.get(name)) != new])


def _change(old: Part | None, new: Part) -> str:
    if not isinstance(new, Piece):
        return new
    if isinstance(old, Piece) and (old.draw, old.facts, len(old.inside)) == (
        new.draw,
        new.facts,
        len(new.inside),
    ):
        return "".join(
            [_change(was, now) for was, now in zip(old.inside, new.inside, strict=True) if was != now]
        )
    return str(new)
