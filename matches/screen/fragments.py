import re
import time
from collections.abc import Hashable
from functools import cache, lru_cache
from typing import Any

from django.template import Context
from django.template.loader import get_template
from django.utils import translation
from django.utils.html import format_html
from django.utils.safestring import SafeString

from matches.refusals import RefusedError

Parts = dict[str, SafeString]

_INDENTATION = re.compile(r"\n\s+")


@cache
def _template(name: str) -> Any:  # noqa: ANN401 (a partial has no public type)
    return get_template(name).template  # type: ignore[attr-defined]


def render(name: str, /, **values: object) -> SafeString:
    return render_template(f"matches/{name}", **values)


def render_template(name: str, /, **values: object) -> SafeString:
    """Render "file.html#partial" in the active language, with numbers as they are."""
    html = _template(name).render(Context(values, use_l10n=False, use_tz=False))
    return SafeString(_INDENTATION.sub(" ", html).strip())


@lru_cache(maxsize=4096)
def render_cached(language: str, name: str, /, **values: Hashable) -> SafeString:
    with translation.override(language):
        return render(name, **values)


def notice(refusal: RefusedError) -> SafeString:
    return render("parts/story.html#notice", refusal=refusal)


def go_to(path: str) -> SafeString:
    """A page that gets this over its socket follows it."""
    return format_html('<a id="goto" href="{}" hidden></a>', path)


def countdown(moment: float) -> SafeString:
    """Sent as the time left, so that the device's own idea of the time does not matter."""
    return format_html('<span data-left="{}"></span>', round(1000 * (moment - time.time())))
