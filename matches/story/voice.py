"""From whose seat a match is told, and which wordings have been used."""

from functools import cache
from zlib import crc32

from engine import BLUE, OPPONENT, SIDES, Frame, Patch, Side
from matches.story.book import book
from matches.story.phrase import Person, Value


class Voice:
    """In a phrase, `a` is the side that the key is about and `b` is the other."""

    def __init__(
        self,
        language: str,
        side: Side | None,
        names: dict[Side, str],
        *,
        sees_all: bool = False,
        patch: Patch | None = None,
    ) -> None:
        self._sees_all, self.patch = sees_all, patch
        self.language, self.book, self.side = language, book(language), side
        self.left: Side = side or BLUE
        self.right = OPPONENT[self.left]
        self.people = {each: self._person(each, names[each]) for each in SIDES}
        self._implied = {each: person._replace(implied=True) for each, person in self.people.items()}
        self._last_wording: dict[str, int] = {}

    def sees(self, side: Side, frame: Frame) -> bool:
        return self._sees_all or side == self.side or not frame.side(side).hidden

    def cast(self, subject: Side, implied: Side | None = None) -> dict[str, Value]:
        """`implied` is the side that need not be named again."""
        other = OPPONENT[subject]
        return {
            "a": (self._implied if subject == implied else self.people)[subject],
            "b": (self._implied if other == implied else self.people)[other],
        }

    def say(self, key: str, subject: Side, **values: Value) -> str:
        return self.book.entries[key][0].fill(self.cast(subject) | values)

    def draft(
        self, key: str, turn: int, values: dict[str, Value], *, terse: bool = False, after: int | None = None
    ) -> tuple[int, str]:
        """A wording and its number: not `after`, or else not the last one kept. Terse is the shortest."""
        wordings, last = self.book.entries[key], self._last_wording.get(key) if after is None else after
        unused = _other_than(last, len(wordings))
        if not terse:
            index = unused[scatter(key, turn) % len(unused)]
            return index, wordings[index].fill(values)
        return min(((index, wordings[index].fill(values)) for index in unused), key=lambda each: len(each[1]))

    def keep(self, key: str, index: int) -> None:
        self._last_wording[key] = index

    def fresh(self, key: str, turn: int, values: dict[str, Value]) -> str:
        index, text = self.draft(key, turn, values)
        self.keep(key, index)
        return text

    def _person(self, side: Side, name: str) -> Person:
        role = "me" if side == self.side else "foe"
        if self.side is None or not (word := self.book.say(f"people.{role}.word")):
            return Person(name)
        pairs = self.book.say(f"people.{role}.forms").split()
        return Person(word, is_name=False, forms=dict(pair.split("=") for pair in pairs))


@cache
def _other_than(last: int | None, count: int) -> list[int]:
    return [index for index in range(count) if index != last] or [0]


def scatter(key: str, turn: int) -> int:
    """Looks random, but a match reads the same each time that it is told."""
    return crc32(f"{turn}{key}".encode()) >> 8
