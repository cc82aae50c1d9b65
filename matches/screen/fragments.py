import re
import sys
from collections.abc import Hashable, Iterable
from functools import cache, lru_cache
from html import escape
from typing import Any

from django.template import Context
from django.template.loader import get_template
from django.utils import translation
from django.utils.html import format_html
from django.utils.safestring import SafeString

from matches.core.refusals import RefusedError
from matches.runtime import db_clock

_INDENTATION = re.compile(r"\n\s+")
_BLANK = re.compile(r"\0(\w+)\0")
_NEEDS_ESCAPING = re.compile("[&<>\"']").search

Shape = tuple[tuple[str, Hashable], ...]


class _EmptyBlank(str):
    __slots__ = ()

    def __bool__(self) -> bool:
        return False


@cache
def _template(name: str) -> Any:  # noqa: ANN401 (a partial has no public type)
    return get_template(name).template  # type: ignore[attr-defined]


def render(name: str, /, **values: object) -> SafeString:
    return render_template(f"matches/{name}", **values)


def render_template(name: str, /, **values: object) -> SafeString:
    """Render "file.html#partial" in the active language, with numbers as they are."""
    html = _template(name).render(Context(values, use_l10n=False, use_tz=False))
    return SafeString(_INDENTATION.sub(" ", html).strip())


@lru_cache(maxsize=1024)
def render_cached(language: str, name: str, /, **values: Hashable) -> SafeString:
    with translation.override(language):
        return render(name, **values)


def fill_template(language: str, name: str, shape: Shape = (), /, **blanks: object) -> SafeString:
    """As `render`, for what is drawn every turn: the template runs once, and its blanks are filled in.

    The template may print a blank or ask whether it is set, and nothing else. Text is escaped as usual.
    What it has to look into goes in `shape`, which must have few values and none of a user's text.
    """
    parts, places = _template_parts(language, name, shape, *blanks, *map(bool, blanks.values()))
    html = parts.copy()
    for place in places:
        value = blanks[html[place]]
        if type(value) is SafeString or (type(value) is str and not _NEEDS_ESCAPING(value)):
            html[place] = value
        else:
            html[place] = str(value) if type(value) is int else escape(str(value))
    return SafeString("".join(html))


def blank(name: str) -> str:
    """Stands for a blank that is within the shape, or that is to be filled in later."""
    return f"\0{name}\0"


def around_blanks(html: str) -> list[str]:
    """The runs of HTML between the blanks that were left in it."""
    return _BLANK.split(html)[::2]


@lru_cache(maxsize=2048)
def _template_parts(language: str, name: str, shape: Shape, *facts: str | bool) -> tuple[list[str], range]:
    """Runs of HTML with the names of blanks between them, and the places of those.

    `facts` are the blanks' names and then whether each is set: a flat key is the quickest to look up.
    """
    keys, are_set = map(str, facts[: len(facts) // 2]), facts[len(facts) // 2 :]
    blanks = {
        key: blank(key) if is_set else _EmptyBlank(blank(key))
        for key, is_set in zip(keys, are_set, strict=True)
    }
    with translation.override(language):
        html = render(name, **dict(shape), **blanks)
    parts = [sys.intern(each) for each in _BLANK.split(html)]
    return parts, range(1, len(parts), 2)


def joined(fragments: Iterable[str]) -> SafeString:
    """Of HTML that is already safe."""
    return SafeString("".join(fragments))


def notice(refusal: RefusedError, *, hidden: bool = False) -> SafeString:
    return render("parts/story.html#notice", refusal=refusal, hidden=hidden)


def go_to(path: str, *, after_seconds: int = 0, sound: str = "start") -> SafeString:
    """A page that gets this over its socket follows it. In another tab it first plays the sound, if any."""
    html = '<a id="goto" href="{}" data-after="{}" data-plays="{}" hidden></a>'
    return format_html(html, path, after_seconds, sound)


def countdown(moment: float) -> SafeString:
    """Sent as the time left, so that the device's own idea of the time does not matter."""
    return format_html('<span data-left="{}"></span>', round(1000 * (moment - db_clock.seconds())))
