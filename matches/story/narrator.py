"""Telling a match, turn by turn, from one seat."""

from typing import Literal

from msgspec import Struct

from engine import OPPONENT, Frame, Report, Side
from engine.model.state import Winner
from engine.rules.quiet import Interruption
from matches.story.banter import occasion
from matches.story.beat import Beat, Weight
from matches.story.doings import Doings, gather, harm_taken
from matches.story.endings import Ending, closing_beat, ending
from matches.story.fight import fight_beats, verdict
from matches.story.laning import laning_beats
from matches.story.menu import choice_words
from matches.story.notes import Note, notes
from matches.story.scenes import Scene, compose
from matches.story.situation import situation
from matches.story.voice import Voice

Tone = Literal["good", "bad", "even", "quiet"]

LONGEST_TEXT = {"ko": 85, "en": 165}
_TONES: dict[str, Tone] = {"won": "good", "lost": "bad", "even": "even"}


class Told(Struct, frozen=True):
    chose: dict[Side, str]
    text: str
    notes: list[Note]
    scene: Scene
    tone: Tone


class Narrator:
    """Speaks from a player's seat, or with no side as a spectator. It remembers the wordings that it used."""

    def __init__(self, language: str, side: Side | None, names: dict[Side, str]) -> None:
        self._voice = Voice(language, side, names)
        self._last_bot_line: tuple[tuple[str, int], str] | None = None

    def opening(self, frame: Frame) -> Told:
        voice = self._voice
        scene = compose(voice, "standoff", voice.left, frame, None)
        return Told({}, voice.say("opening", voice.left), [], scene, "quiet")

    def tell(self, report: Report, frame: Frame) -> Told:
        """`report` is as this seat witnessed it, and `frame` is the position after it."""
        voice, doings = self._voice, gather(report, frame)
        left, right = doings[voice.left], doings[voice.right]
        beats = [*fight_beats(voice, left, right), *laning_beats(voice, left, right)]
        beats.sort(key=lambda beat: -beat.weight)
        if closing := closing_beat(frame):
            beats = [_cause(beats, closing), closing]
        lead = closing or next((beat for beat in beats if beat.picture), beats[0])
        return Told(
            {side: self._chose(each) for side, each in doings.items()},
            self._text(beats, report.turn, is_last=closing is not None),
            [*notes(voice, left), *notes(voice, right)],
            compose(voice, lead.picture or "farming", lead.pictured or lead.subject, frame, doings),
            self._tone(left, right, frame),
        )

    def situation(self, frame: Frame, offered: list[str]) -> str:
        return situation(self._voice, frame, offered)

    def bot_line(self, bot: str, report: Report | None, frame: Frame) -> str | None:
        """The bot sits opposite this seat. Asking twice about a turn gives the same line."""
        if not (topic := occasion(self._voice.right, report, frame)):
            return None
        asked = (f"bots.{bot}.lines.{topic}", frame.turn)
        if not self._last_bot_line or self._last_bot_line[0] != asked:
            self._last_bot_line = asked, self._voice.fresh(*asked, {})
        return self._last_bot_line[1]

    def fold(self, turns: int, cs: int) -> str:
        return self._voice.book.say("fold.farmed" if cs else "fold.waited", turns=turns, cs=cs)

    def interruption(self, reason: Interruption) -> str:
        return self._voice.book.say(f"interruptions.{reason}")

    def ending(self, winner: Winner | None, reason: str) -> Ending:
        return ending(self._voice, winner, reason)

    def _chose(self, me: Doings) -> str:
        voice = self._voice
        if me.choice is None:
            return voice.book.say("unseen")
        in_bush, away = me.stayed_hidden or me.appeared, me.was_away
        return choice_words(voice.language, me.champion, me.choice, in_bush=in_bush, away=away).name

    def _text(self, beats: list[Beat], turn: int, *, is_last: bool) -> str:
        """The heaviest beat, and the next one that fits beside it."""
        first, *others = beats
        text, subject = self._sentence(first, turn, self._voice.side, room=None)
        room = None if is_last else LONGEST_TEXT[self._voice.language] - len(text) - 1
        for beat in others:
            if beat.weight == Weight.QUIET and first.weight > Weight.STANCE:
                break
            second, _ = self._sentence(beat, turn, subject, room)
            if second:
                return f"{text} {second}"
        return text

    def _sentence(
        self, beat: Beat, turn: int, implied: Side | None, room: int | None
    ) -> tuple[str, Side | None]:
        """A sentence, empty if it is longer than the room for it, and whom the next may leave unnamed."""
        voice = self._voice
        values = voice.cast(beat.subject, implied) | beat.values
        drafts = [voice.draft(key, turn, values) for key in beat.keys]
        sentence = " ".join([text for _, text in drafts])
        if room is not None and len(sentence) > room:
            return "", None
        for key, (index, _) in zip(beat.keys, drafts, strict=True):
            voice.keep(key, index)
        role = voice.book.entries[beat.keys[-1]][drafts[-1][0]].subject
        if role is None and beat.harms != OPPONENT[beat.subject]:
            return sentence, None
        return sentence, OPPONENT[beat.subject] if role == "b" else beat.subject

    def _tone(self, me: Doings, foe: Doings, frame: Frame) -> Tone:
        """A spectator takes no side."""
        given = harm_taken(foe, me) + me.tower_damage.get("champion", 0)
        taken = harm_taken(me, foe) + foe.tower_damage.get("champion", 0)
        if not (frame.winner or given or taken or me.attacked or foe.attacked):
            return "quiet"
        if self._voice.side is None or frame.winner == "draw":
            return "even"
        if frame.winner:
            return "bad" if frame.winner == foe.side else "good"
        if given or taken:
            return _TONES[verdict(given, taken)]
        return _TONES[verdict(_won_the_read(me, foe), _won_the_read(foe, me))]


def _won_the_read(me: Doings, foe: Doings) -> bool:
    return bool(me.hits) or (foe.attacked and not foe.hits)


def _cause(beats: list[Beat], closing: Beat) -> Beat:
    """The beat that best explains the end of the match."""
    if harmful := [beat for beat in beats if closing.harms and beat.harms == closing.harms]:
        return max(harmful, key=lambda beat: beat.damage)
    topic = closing.keys[0].split(".")[1]
    decisive = (beat for beat in beats if beat.subject == closing.subject and beat.keys[0].startswith(topic))
    return next(decisive, beats[0])
