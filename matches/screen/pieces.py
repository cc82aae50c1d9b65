"""Fragments that are compared before they are drawn, and sent only as far as they changed."""

from collections.abc import Callable, Iterable

from django.utils.safestring import SafeString
from msgspec import Struct


class Piece(Struct, frozen=True, gc=False):
    """One element with an id: `draw` takes its `inputs`, and then the HTML of the pieces `inside` it."""

    draw: Callable[..., SafeString]
    inputs: tuple[object, ...]
    inside: tuple["Piece | SafeString", ...] = ()

    def __str__(self) -> SafeString:
        return self.draw(*self.inputs, *map(str, self.inside)) if self.inside else self.draw(*self.inputs)


Part = Piece | SafeString
Parts = dict[str, Part]


def changes(shown: Parts, parts: Parts) -> str:
    """The elements that bring a page with `shown` up to date."""
    found: list[str] = []
    _collect(map(shown.get, parts), parts.values(), found)
    return "".join(found)


def _collect(olds: Iterable[Part | None], news: Iterable[Part], found: list[str]) -> None:
    for old, new in zip(olds, news):  # noqa: B905 (they are equally long, and the check is slow)
        if old is new or old == new:
            continue
        if not isinstance(new, Piece):
            found.append(new)
        elif not new.inside:
            found.append(new.draw(*new.inputs))
        elif (
            isinstance(old, Piece)
            and old.inputs == new.inputs
            and old.draw == new.draw
            and len(old.inside) == len(new.inside)
        ):
            _collect(old.inside, new.inside, found)
        else:
            found.append(str(new))
