"""Telling a match, turn by turn, from one seat."""

from functools import lru_cache
from operator import attrgetter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine import OPPONENT, SIDES, Frame, Interruption, Patch, Report, Side
from engine.model import Winner
from matches.story.beat import Beat, Weight
from matches.story.endings import Ending, closing_beat, ending
from matches.story.fight import fight_beats, verdict
from matches.story.laning import laning_beats
from matches.story.menu import choice_words
from matches.story.notes import Note, notes
from matches.story.scenes import Scene, compose
from matches.story.side_turn import SideTurn, gather, harm_taken
from matches.story.situation import situation
from matches.story.voice import Voice

Tone = Literal["good", "bad", "even", "quiet", "brief"]

LONGEST_TEXT = {"ko": 85, "en": 165}
_WEIGHT, _PICTURE, _WHEN = attrgetter("weight"), attrgetter("picture"), attrgetter("when")
_TONES: dict[str, Tone] = {"won": "good", "lost": "bad", "even": "even"}


class Told(Struct, frozen=True):
    chose: dict[Side, str]
    text: str
    notes: list[Note]
    scene: Scene
    tone: Tone


class Narrator(Voice):
    """Speaks from a player's seat, or with no side as a spectator who has `left` on the left.

    A turn's wording depends only on the turn and on `seed`, which sets one match apart from the next.
    """

    def opening(self, frame: Frame) -> Told:
        scene = compose(self, "standoff", self.left, frame, None)
        return Told({}, self.say("opening", self.left), [], scene, "quiet")

    def tell(self, report: Report, frame: Frame) -> Told:
        """`report` is as this seat witnessed it, and `frame` is the position after it."""
        sides = gather(report, frame)
        left, right = sides[self.left], sides[self.right]
        beats = [*fight_beats(self, left, right), *laning_beats(self, left, right)]
        beats.sort(key=_WEIGHT, reverse=True)
        if closing := closing_beat(frame, self.side):
            beats = [_cause(beats, closing), closing]
        lead = closing or next(filter(_PICTURE, beats), beats[0])
        return Told(
            {left.side: self._chose(left), right.side: self._chose(right)},
            self._text(beats, report.turn, is_last=closing is not None),
            notes(self, left, right),
            compose(self, lead.picture or "farming", lead.pictured or lead.subject, frame, sides),
            self._tone(left, right, frame),
        )

    def closing(self, winner: Winner | None, reason: str, frame: Frame) -> Told:
        """Tell an ending that no turn caused: "surrender", "timeout" or "aborted"."""
        # Both are in the last picture, even from a bush or the base.
        blue, red = (replace(frame.side(side), hidden=False, away=0) for side in SIDES)
        frame = replace(frame, blue=blue, red=red)
        if winner is None or winner == "draw":
            scene = compose(self, "standoff", self.left, frame, None)
            return Told({}, self.book.say("closing.aborted"), [], scene, "quiet")
        scene = compose(self, "forfeit", winner, frame, None)
        return Told({}, self.say(f"closing.{reason}", winner), [], scene, self._final_tone(winner))

    def situation(self, frame: Frame, offered: list[str]) -> str:
        return situation(self, frame, offered)

    def fold(self, turns: int, cs: int) -> str:
        return self.book.say("fold.farmed" if cs else "fold.waited", turns=turns, cs=cs)

    def interruption(self, reason: Interruption, turn: int) -> str:
        return self.vary(f"interruptions.{reason}", turn, {})

    def ending(self, winner: Winner | None, reason: str, frame: Frame | None = None) -> Ending:
        """With the final frame, it also tells of a tie and what broke it."""
        return ending(self, winner, reason, frame)

    def _chose(self, me: SideTurn) -> str:
        if me.choice is None:
            return self.book.say("unseen")
        in_bush, away = me.stayed_hidden or me.appeared, me.was_away
        return _choice_name(self.language, self.patch, me.champion, me.choice, in_bush, away)

    def _text(self, beats: list[Beat], turn: int, *, is_last: bool) -> str:
        """The heaviest beat, and the next one that fits beside it."""
        first, *others = beats
        if first.weight > Weight.STANCE and not is_last:
            others.pop()  # The quiet beat, which is the lightest.
        # Shorter wordings are tried before a beat gives way to a lighter one.
        for beat in others:
            for terse in (False, True):
                draft = self._draft([first, beat], turn, terse=terse)
                # However long the names, half of one attack is not told without the other.
                is_needed = terse and beat.weight == Weight.MISS and beat.subject == first.subject
                if is_last or is_needed or len(draft) <= LONGEST_TEXT[self.language]:
                    return draft
        return self._draft([first], turn, terse=False)

    def _draft(self, beats: list[Beat], turn: int, *, terse: bool) -> str:
        """The beats in order of time."""
        implied, parts = self.side, []
        wordings: list[tuple[str, int]] = []
        previous = None
        for beat in sorted(beats, key=_WHEN):
            if previous:
                implied = self._left_implied(previous, wordings[-1][1])
            values = self.cast(beat.subject, implied) | beat.values
            for key in beat.keys:
                index, part = self.draft(key, turn, values, terse=terse, after=dict(wordings).get(key))
                wordings.append((key, index))
                parts.append(part)
            previous = beat
        return " ".join(parts)

    def _left_implied(self, beat: Beat, wording: int) -> Side | None:
        """Return the side that the next sentence may leave unnamed. That can only be the viewer."""
        role = self.book.entries[beat.keys[-1]][wording].subject
        # After a sentence whose subject is a skill, only the viewer can be implied.
        if role is None and (beat.harms != OPPONENT[beat.subject] or beat.subject != self.side):
            return None
        named = OPPONENT[beat.subject] if role == "b" else beat.subject
        return named if named == self.side else None

    def _tone(self, me: SideTurn, foe: SideTurn, frame: Frame) -> Tone:
        """A spectator takes no side."""
        given = harm_taken(foe, me) + me.tower_damage.get("champion", 0)
        taken = harm_taken(me, foe) + foe.tower_damage.get("champion", 0)
        if not (frame.winner or given or taken or me.attacked or foe.attacked):
            return "quiet"
        if frame.winner:
            return self._final_tone(frame.winner)
        if self.side is None:
            return "even"
        if given or taken:
            return _TONES[verdict(given, taken)]
        return _TONES[verdict(_won_the_read(me, foe), _won_the_read(foe, me))]

    def _final_tone(self, winner: Winner) -> Tone:
        side = self.side
        return "even" if side is None or winner == "draw" else "good" if winner == side else "bad"


@lru_cache(maxsize=2048)
def _choice_name(
    language: str, patch: Patch | None, champion: str, choice: str, in_bush: bool, away: bool
) -> str:
    return choice_words(language, champion, choice, in_bush=in_bush, away=away, patch=patch).name


def _won_the_read(me: SideTurn, foe: SideTurn) -> bool:
    return bool(me.hits) or (foe.attacked and not foe.hits)


def _cause(beats: list[Beat], closing: Beat) -> Beat:
    """The beat that best explains the end of the match."""
    if harmful := [beat for beat in beats if closing.harms and beat.harms == closing.harms]:
        return max(harmful, key=lambda beat: beat.damage)
    topic = closing.keys[0].split(".")[1]
    decisive = (beat for beat in beats if beat.subject == closing.subject and beat.keys[0].startswith(topic))
    return next(decisive, beats[0])
