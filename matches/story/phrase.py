"""One wording, with its placeholders.

`{skill}` is the value as it is, with numbers rounded, and `{Skill}` the same with a capital. After a colon
comes a form: a Korean particle (`{skill:이}`), `s` for the English possessive, `%` for a share, or a noun to
count (`{turns:turn|turns}`). A final `?` (`{a:이?}`) leaves out a subject who goes without saying.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from matches.story.particles import PARTICLES, with_particle

_PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}?]+))?(\?)?\}")


class Person(NamedTuple):
    """A user's name is never capitalised. `forms` are a pronoun's irregular ones."""

    word: str
    is_name: bool = True
    forms: Mapping[str, str] = {}
    implied: bool = False


Value = str | float | Person


class _Slot(NamedTuple):
    name: str
    form: str
    capital: bool
    optional: bool
    following: str


class Phrase:
    def __init__(self, text: str) -> None:
        self.text = text
        self._start, *rest = _PLACEHOLDER.split(text)
        self._slots = [
            _Slot(name.lower(), form or "", name[0].isupper(), bool(optional), following)
            for name, form, optional, following in zip(*[iter(rest)] * 4, strict=True)
        ]
        self.forms = {slot.name: slot.form for slot in self._slots}

    def fill(self, values: Mapping[str, Value]) -> str:
        text = self._start
        for name, form, capital, optional, following in self._slots:
            value = values[name]
            if not isinstance(value, Person):
                word = inflect(value, form)
            elif optional and value.implied:
                text += following.lstrip()
                continue
            else:
                word = value.forms.get(form) or inflect(value.word, form)
                capital = capital and not value.is_name
            text += (word[:1].upper() + word[1:] if capital else word) + following
        return text


def shown(amount: float) -> int:
    """Halves round up, as on the canvas."""
    return int(amount + 0.5)


def inflect(value: str | float, form: str) -> str:
    if isinstance(value, str):
        word = value
    elif form == "%":
        return f"{round(value * 100, 1):g}%"
    else:
        word = str(shown(value))
    if not form:
        return word
    if form in PARTICLES:
        return with_particle(word, form)
    if form == "s":
        return f"{word}’s"
    if "|" in form:
        one, many = form.split("|")
        return f"{word} {one if word == '1' else many}"
    return word + form
