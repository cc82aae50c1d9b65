"""The phrase books: `words/<language>/*.toml`, and one file for each champion in `champions/` beside them."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from matches.story.phrase import Phrase, Value

LANGUAGES = ("ko", "en")
_WORDS = Path(__file__).parent / "words"


class Book:
    """Keys are dotted TOML paths. Those of a champion's file start with the champion's id."""

    def __init__(self, folder: Path) -> None:
        self.entries: dict[str, tuple[Phrase, ...]] = {}
        self._sections: dict[str, list[str]] = {}
        for path in sorted(folder.rglob("*.toml")):
            prefix = f"{path.stem}." if path.parent.name == "champions" else ""
            self.entries.update(_entries(prefix, tomllib.loads(path.read_text(encoding="utf-8"))))

    def __contains__(self, key: str) -> bool:
        return key in self.entries

    def say(self, key: str, /, **values: Value) -> str:
        return self.entries[key][0].fill(values)

    def key_for(self, champion: str, key: str) -> str:
        """A champion's own words come before the common ones."""
        own = f"{champion}.{key}"
        return own if own in self.entries else key

    def section(self, name: str, /, **values: Value) -> dict[str, str]:
        prefix = f"{name}."
        if name not in self._sections:
            self._sections[name] = [key for key in self.entries if key.startswith(prefix)]
        return {key.removeprefix(prefix): self.say(key, **values) for key in self._sections[name]}


@cache
def book(language: str) -> Book:
    if language not in LANGUAGES:
        raise ValueError(f"no phrase book for {language!r} (known: {', '.join(LANGUAGES)})")
    return Book(_WORDS / language)


def _entries(prefix: str, table: dict[str, Any]) -> Iterator[tuple[str, tuple[Phrase, ...]]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _entries(f"{prefix}{name}.", value)
        else:
            yield prefix + name, tuple(map(Phrase, [value] if isinstance(value, str) else value))
