"""From whose seat a match is told."""

from zlib import crc32

from engine import BLUE, OPPONENT, SIDES, Frame, Patch, Side
from matches.story.book import book
from matches.story.people import Casts, Entrant, casts
from matches.story.phrase import Value


class Voice:
    """`anonymous` are the sides whose names are not their own: guests and deleted players."""

    def __init__(
        self,
        language: str,
        side: Side | None,
        names: dict[Side, str],
        *,
        anonymous: tuple[Side, ...] = (),
        sees_all: bool = False,
        left: Side = BLUE,
        patch: Patch | None = None,
        seed: str = "",
    ) -> None:
        self.sees_all, self.patch = sees_all, patch
        self.language, self.book, self.side = language, book(language), side
        self.names, self._anonymous = names, anonymous
        self.left: Side = side or left
        self.right = OPPONENT[self.left]
        self.seed = crc32(seed.encode())
        self._champions: tuple[str | None, str | None] = (None, None)
        self._casts: Casts = {}

    def meet(self, frame: Frame) -> None:
        """Learn the champions, by whose names the sides then go."""
        if self._champions != (champions := (frame.blue.champion, frame.red.champion)):
            self._champions, self._casts = champions, {}

    def sees(self, side: Side, frame: Frame) -> bool:
        return self.sees_all or side == self.side or not frame.side(side).hidden

    def cast(self, subject: Side, *, implied: bool = False) -> dict[str, Value]:
        """With `implied`, the viewer need not be named where a phrase allows that."""
        if not self._casts:
            entrants = (
                Entrant(self.names[side], champion, side in self._anonymous)
                for side, champion in zip(SIDES, self._champions, strict=True)
            )
            self._casts = casts(self.language, self.side, *entrants)
        return self._casts[subject, implied]

    def say(self, key: str, subject: Side, **values: Value) -> str:
        return self.book.entries[key][0].fill(self.cast(subject) | values)

    def vary(self, key: str, turn: int, values: dict[str, Value], subject: Side | None = None) -> str:
        """Rotate the wordings by turn, so that none repeats at once and a reload changes nothing.

        One is skipped now and then, or an event that comes with a cooldown would always get the same.
        """
        wordings, step = self.book.entries[key], turn + crc32(key.encode(), self.seed)
        count = len(wordings)
        index = (step + (step // (2 * count) if count > 2 else 0)) % count
        return wordings[index].fill(self.cast(subject or self.left) | values)
