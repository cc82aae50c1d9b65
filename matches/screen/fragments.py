import re
from collections.abc import Hashable
from functools import cache, lru_cache
from typing import Any

from django.template import Context
from django.template.loader import get_template
from django.utils.safestring import SafeString

from matches.refusals import RefusedError

Parts = dict[str, SafeString]

_INDENTATION = re.compile(r"\n\s+")


@cache
def _template(name: str) -> Any:  # noqa: ANN401 (a partial has no public type)
    return get_template(f"matches/{name}").template  # type: ignore[attr-defined]


def render(name: str, /, **values: object) -> SafeString:
    """Render "file.html#partial" in the active language, with numbers as they are."""
    html = _template(name).render(Context(values, use_l10n=False, use_tz=False))
    return SafeString(_INDENTATION.sub(" ", html).strip())


@lru_cache(maxsize=4096)
def render_cached(_language: str, name: str, /, **values: Hashable) -> SafeString:
    return render(name, **values)


def notice(refusal: RefusedError) -> SafeString:
    return render("parts/story.html#notice", refusal=refusal)
