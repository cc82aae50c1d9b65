"""A turn's text: which of its beats are told, and how they are put together."""

from matches.story.beat import Beat, Weight
from matches.story.memory import Memory
from matches.story.voice import Voice
from matches.story.wordings import Worded, Wordings

# In characters. Only what has to be told may take a text past these.
ROOM = {"ko": 76, "en": 150}
ROOM_OF_A_HIGHLIGHT = {"ko": 122, "en": 230}


class Paragraph:
    def __init__(self, voice: Voice, wordings: Wordings, memory: Memory, turn: int) -> None:
        self._voice, self._wordings, self._memory, self._turn = voice, wordings, memory, turn
        self._told: list[Worded] = []
        self._room = ROOM[voice.language]
        self.lead = ""

    def open_with(self, lead: Beat, cry: Beat) -> bool:
        """Make it a highlight, unless the caster has run out of words for this kind."""
        drafts = [self._wordings.draft(self._voice, beat) for beat in (lead, cry)]
        if any(each.is_worn_out for each in drafts):
            return False
        self._room, self.lead = ROOM_OF_A_HIGHLIGHT[self._voice.language], drafts[0].text
        for each in drafts:
            self._add(each)
        return True

    def add_events(self, beats: list[Beat]) -> None:
        """Add the first beat and all that are needed, and then a failed attack if there is room."""
        for beat in beats:
            if beat is beats[0] or beat.is_needed:
                self._add(self._wordings.draft(self._voice, beat))
        for beat in beats[1:]:
            if beat.weight >= Weight.MISS and not beat.is_needed:
                self.add_if_it_fits(beat)

    def add_side_event(self, beats: list[Beat]) -> None:
        """Give a lone sentence a second one, of those that `add_events` passed over."""
        if len(self._told) == 1:
            any(self.add_if_it_fits(beat) for beat in beats[1:] if Weight.NEWS <= beat.weight < Weight.MISS)

    def add_freshest(self, beats: list[Beat]) -> None:
        """Add the first beat that has a wording not yet heard, or else the one heard least."""
        drafts = []
        for beat in beats:
            drafts.append(self._wordings.draft(self._voice, beat))
            if not drafts[-1].tellings:
                break
        self._add(min(drafts, key=lambda each: each.tellings))

    def add_if_it_fits(self, beat: Beat) -> bool:
        worded = self._wordings.draft(self._voice, beat)
        if fits := len(worded.text) <= self._room and not worded.is_worn_out:
            self._add(worded)
        return fits

    def text(self) -> str:
        """The sentences in order of time. The viewer goes unnamed while they are still the subject."""
        voice, sentences = self._voice, []
        implied = False
        for each in sorted(self._told, key=lambda each: each.beat.when):
            beat, last = each.beat, each.phrases[-1]
            is_shorter = implied and last.has_optional
            sentences.append(
                self._wordings.fill(voice, beat, each.phrases, each.tellings, implied=True)
                if is_shorter
                else each.text
            )
            implied = last.subject == ("a" if beat.subject == voice.side else "b") and voice.side is not None
        return " ".join(sentences)

    def _add(self, worded: Worded) -> None:
        self._told.append(self._wordings.use(worded))
        self._room -= len(worded.text) + 1
        if worded.beat.once:
            self._memory.mentioned[worded.beat.once] = self._turn
