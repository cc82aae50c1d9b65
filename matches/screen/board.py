"""The status bars and the story, from frames and reports alone. A live match and a replay share them."""

import logging
from functools import lru_cache

from django.utils import translation
from django.utils.safestring import SafeString
from msgspec.structs import replace

from engine import BLUE, OPPONENT, SIDES, Frame, Patch, Report, Side
from matches.core.models import Match
from matches.core.setup import MatchSetup
from matches.core.stage_state import StageState
from matches.screen.canvas import lane_update
from matches.screen.fragments import blank, fill_template
from matches.screen.log import chips
from matches.screen.names import is_anonymous, seat_name
from matches.screen.pieces import Parts, Piece
from matches.screen.stage import words_of
from matches.screen.status import Nameplate, StatusBar
from matches.screen.talk import Talk
from matches.screen.telling import Telling
from matches.story import Narrator, Scene, Told

logger = logging.getLogger(__name__)


class Board:
    """`side` is None for a spectator, who has `left` on the left."""

    def __init__(
        self,
        setup: MatchSetup,
        side: Side | None,
        language: str,
        *,
        sees_all: bool = False,
        left: Side = BLUE,
    ) -> None:
        self.setup, self.side, self.language = setup, side, language
        self.left: Side = side or left
        with translation.override(language):
            self.names = {each: seat_name(setup.seats[each]) for each in SIDES}
            self._nameplates = {each: Nameplate.of(setup.seats[each]) for each in SIDES}
        self.talk = Talk(setup, side, language, self.left)
        self.narrator = Narrator(
            language,
            side,
            self.names,
            anonymous=tuple(each for each in SIDES if is_anonymous(setup.seats[each])),
            sees_all=sees_all,
            left=left,
            patch=setup.readable_patch,
            seed=setup.match.code,
        )
        self.telling = Telling(setup, self.narrator)
        self._draw_by(setup.readable_patch)

    def status(self, frame: Frame) -> Parts:
        try:
            return self._status(frame)
        except Exception as error:
            # Tooltips work their numbers out by today's rules, which an old patch may no longer fit.
            if self._patch is None or self.setup.match.status != Match.Status.FINISHED:
                raise
            logger.info("No tooltips for patch %s: %r", self.setup.match.patch_id, error)
            self._draw_by(None)
            return self._status(frame)

    def counter(self, turn: int, shown_turn: int, **flags: object) -> SafeString:
        return fill_template(
            self.language, "parts/status.html#turn", turn=turn, shown_turn=shown_turn, **flags
        )

    def opening(self, frame: Frame, stage_state: StageState | None = None) -> Told:
        with translation.override(self.language):
            return self._opening(frame, stage_state)

    def _opening(self, frame: Frame, stage_state: StageState | None) -> Told:
        told = self.telling.opening(frame)
        if stage_state:
            return replace(told, text=words_of(stage_state).brief, tone="brief")
        if not frame.turn:
            return told
        text = translation.gettext("The match picks up after turn %(turn)s.") % {"turn": frame.turn}
        return replace(told, text=text)

    def lane(self, frame: Frame, report: Report) -> SafeString:
        return lane_update(frame, report, self.left, self._patch)

    def story(self, told: Told, earlier: str = "") -> Parts:
        left = self.left
        return {
            "picture": Piece(_picture, (self.language, told.scene, left)),
            "reveal": fill_template(
                self.language,
                "parts/story.html#reveal",
                tone=told.tone,
                lead=told.lead,
                text=told.text.removeprefix(told.lead),
                chips=chips(self.language, told.chips, left),
                earlier=earlier,
                mine=told.chose.get(left),
                theirs=told.chose.get(OPPONENT[left]),
            ),
        }

    def situation(self, text: str, lead: str = "") -> SafeString:
        return _situation(self.language, text, lead)

    def outlook(self, frame: Frame, offered: list[str], *, is_idle: bool, lead: str = "") -> SafeString:
        """The situation line of the turn that is about to be played."""
        if not is_idle:
            return self.situation(self.narrator.situation(frame, offered), lead)
        with translation.override(self.language):
            return self.situation(translation.gettext("Nothing can happen, so this turn plays itself."))

    def _draw_by(self, patch: Patch | None) -> None:
        self._patch = patch
        self._my_bar = StatusBar(self.language, patch, "me", self._nameplates[self.left])
        self._foe_bar = StatusBar(self.language, patch, "foe", self._nameplates[OPPONENT[self.left]])

    def _status(self, frame: Frame) -> Parts:
        me, foe = (frame.blue, frame.red) if self.left == BLUE else (frame.red, frame.blue)
        return self._my_bar.parts(me, frame.cs_to_win) | self._foe_bar.parts(foe, frame.cs_to_win)


@lru_cache(maxsize=512)
def _situation(language: str, text: str, lead: str) -> SafeString:
    return fill_template(language, "parts/story.html#situation", text=text, stopped=lead)


def _picture(language: str, scene: Scene, me: Side) -> SafeString:
    """Draw a scene. The template is cached by staging, whichever champions are in it."""
    left, right = scene.left, scene.right
    staging = replace(
        scene,
        alt=blank("alt"),
        left=left and replace(left, champion=blank("left")),
        right=right and replace(right, champion=blank("right")),
    )
    return fill_template(
        language,
        "parts/story.html#picture",
        (("scene", staging), ("me", me)),
        alt=scene.alt,
        left=left and left.champion,
        right=right and right.champion,
    )
