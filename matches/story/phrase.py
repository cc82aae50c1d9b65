"""One wording, with its placeholders.

`{skill}` is the value as it is, with numbers rounded, and `{Skill}` the same with a capital. After a colon
comes a form: a Korean particle (`{skill:이}`) or counter (`{count:마리}`), `s` for the English possessive,
`%` for a share, or an English noun to count (`{turns:turn|turns}`). A final `?` (`{a:이?}`) leaves out a
subject who goes without saying.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from engine.model import shown
from matches.story.particles import PARTICLES, with_particle

_PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}?]+))?(\?)?\}")
_COUNTERS = frozenset({"개", "마리", "대", "번"})
_NATIVE_NUMBERS = {"1": "한", "2": "두", "3": "세", "4": "네", "5": "다섯", "6": "여섯"}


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
        self.has_optional = any(slot.optional for slot in self._slots)
        self.placeholders = {slot.name for slot in self._slots}
        subjects = [
            slot.name for slot in self._slots if slot.name in {"a", "b"} and slot.form in {"이", "은"}
        ]
        self.subject = subjects[-1] if subjects else None

    def fill(self, values: Mapping[str, Value]) -> str:
        text = self._start
        for name, form, capital, optional, following in self._slots:
            value = values[name]
            if not isinstance(value, Person):
                word, is_name = inflect(value, form), False
            elif optional and value.implied:
                text += following.lstrip()
                continue
            else:
                word, is_name = value.forms.get(form) or inflect(value.word, form), value.is_name
            text += (capitalised(word) if capital and not is_name else word) + following
        return text


def capitalised(word: str) -> str:
    return word[:1].upper() + word[1:]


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
    if form in _COUNTERS and word in _NATIVE_NUMBERS:
        return "하나" if (word, form) == ("1", "개") else f"{_NATIVE_NUMBERS[word]} {form}"
    if form == "s":
        return f"{word}’s"
    if "|" in form:
        one, many = form.split("|")
        return f"{word} {one if word == '1' else many}"
    return word + form
