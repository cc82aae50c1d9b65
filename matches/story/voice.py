"""From whose seat a match is told, and in which wordings."""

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
        left: Side = BLUE,
        patch: Patch | None = None,
        seed: str = "",
    ) -> None:
        self._sees_all, self.patch = sees_all, patch
        self.language, self.book, self.side = language, book(language), side
        self.left: Side = side or left
        self.right = OPPONENT[self.left]
        self.people = {each: self._person(each, names[each]) for each in SIDES}
        self._implied = {each: person._replace(implied=True) for each, person in self.people.items()}
        self._seed = crc32(seed.encode())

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

    def vary(self, key: str, turn: int, values: dict[str, Value]) -> str:
        return self.book.entries[key][self._due(key, turn)].fill(values)

    def draft(
        self, key: str, turn: int, values: dict[str, Value], *, terse: bool = False, after: int | None = None
    ) -> tuple[int, str]:
        """Return a wording's index and text. `after` was used this turn; `terse` picks the shortest."""
        wordings = self.book.entries[key]
        count = len(wordings)
        if not terse:
            index = self._due(key, turn) if after is None else (after + count // 2) % count
            return index, wordings[index].fill(values)
        last = self._due(key, turn - 1) if after is None else after
        unused = [index for index in range(count) if index != last] or [0]
        return min(((index, wordings[index].fill(values)) for index in unused), key=lambda each: len(each[1]))

    def _due(self, key: str, turn: int) -> int:
        """Rotate the wordings by turn, so that none repeats at once and a reload changes nothing.

        One is skipped now and then, or an event that comes with a cooldown would always get the same.
        """
        count, step = len(self.book.entries[key]), turn + crc32(key.encode(), self._seed)
        return (step + (step // (2 * count) if count > 2 else 0)) % count

    def _person(self, side: Side, name: str) -> Person:
        role = "me" if side == self.side else "foe"
        if self.side is None or not (word := self.book.say(f"people.{role}.word")):
            return Person(name)
        pairs = self.book.say(f"people.{role}.forms").split()
        return Person(word, is_name=False, forms=dict(pair.split("=") for pair in pairs))


def scatter(key: str, turn: int) -> int:
    """Return a number that looks random but is the same each time that a match is told."""
    return crc32(f"{turn}{key}".encode()) >> 8
