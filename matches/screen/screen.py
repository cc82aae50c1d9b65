"""One viewer's screen: which fragments it is made of, and which of them a change calls for."""

from django.utils import translation
from django.utils.safestring import SafeString
from msgspec.structs import replace

import engine
from engine import BLUE, OPPONENT, SIDES, Frame, Report, Side, View
from matches import story
from matches.card import Card, seat_name
from matches.emotes import EMOTES
from matches.play import Play
from matches.screen import canvas, end, menu, spending, timing
from matches.screen.fragments import Parts, render, render_cached
from matches.screen.log import Log, with_timeouts
from matches.screen.status import Nameplate, status

_NO_PANEL = SafeString('<div id="panel" hidden></div>')


class Screen:
    """`side` is None for a spectator, who has blue on the left."""

    def __init__(self, card: Card, side: Side | None, language: str) -> None:
        self.card, self.side, self.language = card, side, language
        self.left: Side = side or BLUE
        with translation.override(language):
            self.names = {each: seat_name(card.seats[each]) for each in SIDES}
            self._characters = {each: card.seats[each].character for each in SIDES}
            self._nameplates = {each: Nameplate.of(card.seats[each]) for each in SIDES}
        self.narrator = story.Narrator(language, side, self.names)
        self.log = Log(self.narrator, side)
        self._shown: Parts = {}
        self._told_turn: int | None = None
        self._drawn: object = None
        self._timed: object = None

    def page(self, play: Play) -> Parts:
        return self._parts(play)[0]

    def update(self, play: Play) -> str:
        """Only the fragments that differ from those last sent, so a secret change sends nothing at all."""
        with translation.override(self.language):
            parts, log = self._parts(play)
        changed = [html for name, html in parts.items() if self._shown.get(name) != html]
        self._shown |= parts
        return "".join(changed) + log

    def clock(self, play: Play) -> str:
        if not play.turn_seconds:
            return ""
        return timing.clock(self.language, play, play.state.under(self.card.patch), self.side)

    def emote(self, side: Side, emote: str) -> str:
        with translation.override(self.language):
            return render(
                "parts/story.html#emote", seat="me" if side == self.left else "foe", line=EMOTES[emote]
            )

    def _parts(self, play: Play) -> tuple[Parts, str]:
        state = play.state.under(self.card.patch)
        # The end of a match is the end of its secrets.
        view = View(state) if play.ending else engine.view(state, self.side)
        parts, log = self._controls(play, view), ""
        if self._drawn != (drawn := (play.open_turn, view.team(self.left).champion, end.state_of(play))):
            self._drawn = drawn
            frame = engine.frame(view)
            parts |= self._status(frame) | self._choices(play, view, frame)
            if self._told_turn != frame.turn:
                report = play.report if play.ending else engine.witnessed(play.report, self.side)
                told, log = self._tell(play, report, frame)
                parts |= told
            if play.ending and not state.outcome:
                closing = self.narrator.closing(play.ending.winner, play.ending.reason, frame)
                parts |= self._story(closing, None, replace(frame, winner=play.ending.winner))
        if self._timed != (timed := timing.state_of(play)):
            self._timed = timed
            parts |= timing.parts(self.language, play, view, self.side)
        return parts, log

    def _controls(self, play: Play, view: View) -> Parts:
        hand = play.hand(self.side) if self.side and not play.ending else None
        in_lane = hand is not None and not view.team(self.left).champion.away
        farming = bool(hand and hand.farming)
        return {
            "turn": render_cached(
                self.language,
                "parts/status.html#turn",
                turn=play.open_turn,
                shown_turn=view.turn if play.ending else play.open_turn,
                farming=farming,
                chosen=hand and hand.choice,
                to_move=bool(play.turn_seconds and hand and not hand.choice and not farming),
                over=play.ending is not None,
                asked=bool(self.side and end.is_asked_for_rematch(play, self.side)),
            ),
            "farming": render_cached(
                self.language, "parts/menu.html#farming", offered=in_lane, farming=farming
            ),
        }

    def _status(self, frame: Frame) -> Parts:
        parts: Parts = {}
        for seat, side in (("me", self.left), ("foe", OPPONENT[self.left])):
            plate = self._nameplates[side]
            parts |= status(self.language, self.card.patch, seat, frame.side(side), plate, frame.cs_to_win)
        return parts

    def _choices(self, play: Play, view: View, frame: Frame) -> Parts:
        language, side = self.language, self.side
        parts = menu.NO_MENU | {"learn": spending.NOTHING_TO_LEARN}
        if play.ending:
            return parts | {
                "panel": end.panel(self.card, self.side, self.narrator, self.names, play, frame),
                "goto": end.way_to_rematch(play, self.side),
                "situation": self._situation("", ""),
            }
        offered = engine.choices(view, side) if side else []
        stopped = side and play.hand(side).stopped
        parts["situation"] = self._situation(
            self.narrator.situation(frame, offered), self.narrator.interruption(stopped) if stopped else ""
        )
        if side is None:
            return parts | {"panel": render("parts/end.html#watching")}
        parts["learn"] = spending.learn(language, view, side)
        if view.team(side).champion.away:
            return parts | {"panel": spending.base(language, view, side)}
        return parts | menu.menu(language, view, side) | {"panel": _NO_PANEL}

    def _situation(self, text: str, stopped: str) -> SafeString:
        return render_cached(self.language, "parts/story.html#situation", text=text, stopped=stopped)

    def _tell(self, play: Play, report: Report, frame: Frame) -> tuple[Parts, str]:
        narrator, left = self.narrator, self.left
        told = (
            with_timeouts(narrator.tell(report, frame), play.late) if report.turn else narrator.opening(frame)
        )
        if self._told_turn == frame.turn - 1:
            log = self.log.extend(report, told, play.folded)
        else:
            self.log.restart()
            log = render("parts/log.html#restart", code=self.card.match.code, last=frame.turn)
        self._told_turn = frame.turn

        parts = self._story(told, report if report.turn else None, frame, play.bot_called)
        return parts | {"lane_update": canvas.lane_update(frame, report, left)}, log

    def _story(
        self, told: story.Told, report: Report | None, frame: Frame, called: str | None = None
    ) -> Parts:
        left, bot = self.left, self._characters[OPPONENT[self.left]]
        line = self.narrator.bot_line(bot.id, report, frame, called) if bot and self.side else None
        return {
            "picture": render_cached(self.language, "parts/story.html#picture", scene=told.scene, me=left),
            "reveal": render(
                "parts/story.html#reveal",
                told=told,
                mine=told.chose.get(left),
                theirs=told.chose.get(OPPONENT[left]),
            ),
            "speech": render_cached(self.language, "parts/story.html#speech", line=line),
        }
