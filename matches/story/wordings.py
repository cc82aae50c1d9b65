"""Which wording a beat gets: the next of its list, so that a match hears all before any again."""

from zlib import crc32

from msgspec import Struct

from matches.story.beat import Beat
from matches.story.phrase import Phrase
from matches.story.voice import Voice

MOST_TELLINGS = 2


class Worded(Struct, frozen=True, gc=False):
    """`tellings` is how often the match has had these very `phrases`. `text` names the viewer."""

    beat: Beat
    phrases: tuple[Phrase, ...]
    tellings: int
    text: str

    @property
    def is_worn_out(self) -> bool:
        return self.tellings >= MOST_TELLINGS


class Wordings:
    def __init__(self, voice: Voice) -> None:
        self._entries, self._seed = voice.book.entries, voice.seed
        self._next: dict[str, int] = {}
        self._tellings: dict[tuple[Phrase, ...], int] = {}

    def draft(self, voice: Voice, beat: Beat) -> Worded:
        """Return the wording that is due. Nothing changes until it is used."""
        phrases = tuple([self._due(key) for key in beat.keys])
        tellings = self._tellings.get(phrases, 0)
        # Two lists of one length would otherwise always pair the same wordings.
        for skipped in range(1, len(self._entries[beat.keys[0]]) if tellings and len(phrases) > 1 else 0):
            other = (self._due(beat.keys[0], skipped), *phrases[1:])
            if (fewer := self._tellings.get(other, 0)) < tellings:
                phrases, tellings = other, fewer
        return Worded(beat, phrases, tellings, self.fill(voice, beat, phrases, tellings, implied=False))

    def use(self, worded: Worded) -> Worded:
        self._tellings[worded.phrases] = worded.tellings + 1
        for key in worded.beat.keys:
            self._next[key] += 1
        return worded

    def fill(
        self, voice: Voice, beat: Beat, phrases: tuple[Phrase, ...], tellings: int, *, implied: bool
    ) -> str:
        """What must be told after its wordings are worn out is told as the repeat that it is."""
        values = voice.cast(beat.subject, implied=implied)
        if beat.values:
            values = values | beat.values
        text = " ".join([phrase.fill(values) for phrase in phrases])
        if tellings < MOST_TELLINGS:
            return text
        agains = self._entries["again"]
        return f"{agains[(tellings + len(phrases[0].text)) % len(agains)].text} {text}"

    def _due(self, key: str, skipped: int = 0) -> Phrase:
        if (index := self._next.get(key)) is None:
            index = self._next[key] = crc32(key.encode(), self._seed)
        wordings = self._entries[key]
        return wordings[(index + skipped) % len(wordings)]
