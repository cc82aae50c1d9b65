"""Telling a match, turn by turn, from one seat."""

from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine import SIDES, Frame, Interruption, Patch, Report, Side
from engine.model import Winner
from matches.story.beat import Beat, Weight
from matches.story.endings import Ending, ending
from matches.story.fight import fight_beats, verdict
from matches.story.highlights import Highlight, boast, highlight
from matches.story.item_beats import add_item_beats
from matches.story.laning import laning_beats
from matches.story.memory import Memory
from matches.story.menu import choice_words
from matches.story.notes import Note, chips, notes
from matches.story.paragraph import Paragraph
from matches.story.recap import recap
from matches.story.remarks import remarks
from matches.story.scenes import Scene, compose
from matches.story.side_turn import SideTurn, gather, harm_taken
from matches.story.situation import situation
from matches.story.standing import Standing
from matches.story.voice import Voice
from matches.story.wordings import Wordings

Tone = Literal["good", "bad", "even", "quiet", "brief"]

_WEIGHT, _PICTURE = attrgetter("weight"), attrgetter("picture")
_TONES: dict[str, Tone] = {"won": "good", "lost": "bad", "even": "even"}


class Told(Struct, frozen=True):
    """On a highlight, `text` starts with the caster's `lead`. `chips` are the few figures beside the text."""

    chose: dict[Side, str]
    text: str
    notes: list[Note]
    scene: Scene
    tone: Tone
    lead: str = ""
    chips: list[Note] = []


class Narrator(Voice):
    """Speaks from a player's seat, or with no side as a spectator who has `left` on the left.

    Its words depend only on `seed` and on the turns that it has told, so it must be given each, in order.
    """

    @cached_property
    def _memory(self) -> Memory:
        return Memory()

    @cached_property
    def _wordings(self) -> Wordings:
        return Wordings(self)

    def opening(self, frame: Frame, standing: Standing) -> Told:
        self.meet(frame)
        sentences = [self.say("opening.entrants", self.left)]
        if stakes := standing.stakes():
            key, leader = stakes
            wins, losses = sorted(standing.wins.values(), reverse=True)
            sentences.append(self.say(f"opening.{key}", leader, wins=wins, losses=losses))
        else:
            is_mirror = frame.blue.champion == frame.red.champion
            sentences.append(self.vary("opening.mirror" if is_mirror else "opening.first", 0, {}))
        if (greeting := f"{frame.side(self.right).champion}.voice.greeting") in self.book:
            sentences += self.say("speaker", self.right), self.vary(greeting, 0, {})
        return Told({}, " ".join(sentences), [], compose(self, "standoff", self.left, frame, None), "quiet")

    def tell(self, report: Report, frame: Frame, bluffer: Side | None = None) -> Told:
        """Tell the next turn. `report` is as this seat witnessed it, and `frame` is the position after it.

        `bluffer` is the side whose bluff was called.
        """
        sides, moment = self.remember(report, frame, bluffer)
        left, right = sides[self.left], sides[self.right]
        beats = self._beats(left, right)
        paragraph = self._paragraph(beats, moment, left, right, frame)
        pictured = moment.cry if moment and moment.cry.picture else next(filter(_PICTURE, beats))
        return Told(
            {left.side: self._chose(left), right.side: self._chose(right)},
            paragraph.text(),
            notes(self, left, right),
            compose(self, pictured.picture or "farming", pictured.pictured or pictured.subject, frame, sides),
            self._tone(left, right, frame),
            paragraph.lead,
            chips(self, left, right),
        )

    def pass_over(self, report: Report, frame: Frame, bluffer: Side | None) -> None:
        """For a turn that nobody will see. It uses up the wordings that `tell` would."""
        sides, moment = self.remember(report, frame, bluffer)
        left, right = sides[self.left], sides[self.right]
        self._paragraph(self._beats(left, right), moment, left, right, frame)

    def remember(
        self, report: Report, frame: Frame, bluffer: Side | None
    ) -> tuple[dict[Side, SideTurn], Highlight | None]:
        """The part of telling that a recap needs. Without the rest, later turns would get other words."""
        self.meet(frame)
        sides = gather(report, frame)
        self._memory.add(self, sides[self.left], sides[self.right], frame)
        return sides, highlight(self, self._memory, sides, frame, bluffer)

    def revealed(self, told: Told, report: Report, frame: Frame) -> Told:
        """Keep the words that were told, with the choices and figures of the whole `report`."""
        sides = gather(report, frame)
        left, right = sides[self.left], sides[self.right]
        chose = {side: self._chose(me) for side, me in sides.items()}
        return replace(told, chose=chose, notes=notes(self, left, right))

    def closing(self, winner: Winner | None, reason: str, frame: Frame) -> Told:
        """Tell an ending that no turn caused: "surrender", "timeout" or "aborted"."""
        self.meet(frame)
        # Both are in the last picture, even from a bush or the base.
        blue, red = (replace(frame.side(side), hidden=False, away=0) for side in SIDES)
        frame = replace(frame, blue=blue, red=red)
        if winner is None or winner == "draw":
            scene = compose(self, "standoff", self.left, frame, None)
            return Told({}, self.book.say("closing.aborted"), [], scene, "quiet")
        scene = compose(self, "forfeit", winner, frame, None)
        return Told({}, self.say(f"closing.{reason}", winner), [], scene, self._final_tone(winner))

    def recap(self, winner: Winner | None, reason: str, frame: Frame, standing: Standing) -> list[str]:
        """Sum up the turns told. A match with no result or no turn has no recap."""
        if winner is None or not self._memory.turns:
            return []
        return recap(self, self._memory, standing, winner, reason, frame)

    def situation(self, frame: Frame, offered: list[str]) -> str:
        self.meet(frame)
        return situation(self, frame, offered)

    def fold(self, turns: int, cs: int) -> str:
        return self.book.say("fold.farmed" if cs else "fold.waited", turns=turns, cs=cs)

    def interruption(self, reason: Interruption, turn: int) -> str:
        return self.vary(f"interruptions.{reason}", turn, {})

    def ending(self, winner: Winner | None, reason: str, frame: Frame | None = None) -> Ending:
        """With the final frame, it also tells of a tie and what broke it."""
        if frame:
            self.meet(frame)
        return ending(self, winner, reason, frame)

    def _beats(self, left: SideTurn, right: SideTurn) -> list[Beat]:
        beats = [*fight_beats(self, left, right), *laning_beats(self, left, right)]
        add_item_beats(self, self._memory, beats, left, right)
        beats.sort(key=_WEIGHT, reverse=True)
        return beats

    def _paragraph(
        self, beats: list[Beat], moment: Highlight | None, left: SideTurn, right: SideTurn, frame: Frame
    ) -> Paragraph:
        memory = self._memory
        paragraph = Paragraph(self, self._wordings, memory, frame.turn)
        if moment and paragraph.open_with(moment.lead, moment.cry):
            paragraph.add_events(_deciding(beats, moment, frame))
            for extra in filter(None, moment.extras):
                paragraph.add_if_it_fits(extra)
            return paragraph
        meanings = remarks(memory, left, right, frame)
        if beats[0].weight < Weight.NEWS and not any(beat.is_needed for beat in beats):
            paragraph.add_freshest(meanings + beats)
            return paragraph
        paragraph.add_events(beats)
        has_remark = any(map(paragraph.add_if_it_fits, meanings))
        for me, foe in ((left, right), (right, left)):
            if quoted := boast(self, memory, me, foe, frame.turn):
                has_remark |= paragraph.add_if_it_fits(quoted)
        if not has_remark:
            paragraph.add_side_event(beats)
        return paragraph

    def _chose(self, me: SideTurn) -> str:
        if me.choice is None:
            return self.book.say("unseen")
        in_bush, away = me.stayed_hidden or me.appeared, me.was_away
        return _choice_name(self.language, self.patch, me.champion, me.choice, in_bush, away)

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


def _deciding(beats: list[Beat], moment: Highlight, frame: Frame) -> list[Beat]:
    """Put first the last hit or the blow to the tower that ended the match."""
    if frame.reason not in {"cs", "tower"}:
        return beats
    topic = f"{frame.reason}."
    return sorted(beats, key=lambda beat: beat.subject != moment.cry.subject or topic not in beat.keys[0])
