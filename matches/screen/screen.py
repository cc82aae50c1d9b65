"""One viewer's screen: which fragments it is made of, and which of them a change calls for."""

from django.utils import translation

import engine
from engine import Frame, Side, View
from engine.model.choices import FORCED
from matches import records
from matches.card import Card
from matches.emotes import EMOTES
from matches.play import Play, is_held
from matches.screen import end, menu, shop, spending, stage, timing
from matches.screen.board import Board
from matches.screen.fragments import Parts, render, render_cached
from matches.screen.log import Log

_NO_CHOICES = menu.NO_MENU | {"learn": spending.NOTHING_TO_LEARN}


class Screen:
    """`side` is None for a spectator, who has blue on the left."""

    def __init__(self, card: Card, side: Side | None, language: str) -> None:
        self.card, self.side, self.language = card, side, language
        self.board = Board(card, side, language)
        self.left, self.narrator = self.board.left, self.board.narrator
        self.log = Log(self.narrator, side)
        self.sequel = stage.Sequel()
        self._shown: Parts = {}
        self._told_turn: int | None = None
        self._told_text = ""
        self._drawn: object = None
        self._timed: object = None

    def page(self, play: Play) -> Parts:
        return self._parts(play)[0]

    def final_page(self, aftermath: end.Aftermath, last: records.Record) -> Parts:
        """A finished match, from what was stored and without the rules."""
        board, frame, has_turns = self.board, last.frame, not records.is_opening(last.report)
        report = last.report if has_turns else None
        asked = bool(self.side and end.is_asked_for_rematch(aftermath, self.side))
        return (
            _NO_CHOICES
            | timing.NO_TIMING
            | board.status(frame)
            | board.story(board.tell(report, frame, last.late, aftermath.trial), report, frame)
            | end.parts(board, aftermath, frame, self.sequel, has_turns=has_turns)
            | (stage.parts(self.card, aftermath.trial, is_over=True) if aftermath.trial else {})
            | {
                "turn": board.counter(frame.turn + 1, frame.turn, over=True, asked=asked),
                "farming": render_cached(self.language, "parts/menu.html#farming"),
                "lane_update": board.lane(frame, last.report),
            }
        )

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
        deals = self.side and play.hand(self.side).deals
        drawn = (play.open_turn, view.team(self.left).champion, deals, end.state_of(play))
        if self._drawn != drawn:
            self._drawn = drawn
            frame = engine.frame(view)
            parts |= self.board.status(frame) | self._choices(play, view, frame)
            if self._told_turn != frame.turn:
                told, log = self._tell(play, frame)
                parts |= told
            if play.trial:
                parts |= stage.parts(self.card, play.trial, is_over=play.ending is not None)
            if play.ending:
                has_turns = not records.is_opening(play.report)
                parts |= end.parts(self.board, play, frame, self.sequel, has_turns=has_turns)
        if self._timed != (timed := timing.state_of(play)):
            self._timed = timed
            parts |= timing.parts(self.language, play, view, self.side)
        return parts, log

    def _controls(self, play: Play, view: View) -> Parts:
        hand = play.hand(self.side) if self.side and not play.ending else None
        in_lane = hand is not None and not (view.team(self.left).champion.away or is_held(view, self.left))
        farming = bool(hand and hand.farming)
        return {
            "turn": self.board.counter(
                play.open_turn,
                view.turn if play.ending else play.open_turn,
                farming=farming,
                chosen=hand and hand.choice,
                to_move=bool(play.turn_seconds and hand and not hand.choice and not farming),
                over=play.ending is not None,
                asked=bool(self.side and end.is_asked_for_rematch(play, self.side)),
            ),
            "farming": render_cached(
                self.language, "parts/menu.html#farming", offered=in_lane and not play.trial, farming=farming
            ),
        }

    def _choices(self, play: Play, view: View, frame: Frame) -> Parts:
        language, side = self.language, self.side
        parts = dict(_NO_CHOICES)
        if play.ending:
            return parts
        offered = play.offered(view, side) if side else []
        stopped = side and play.hand(side).stopped
        parts["situation"] = self.board.situation(
            self.narrator.situation(frame, offered), self.narrator.interruption(stopped) if stopped else ""
        )
        if side is None:
            return parts | {"panel": render("parts/end.html#watching")}
        parts["learn"] = spending.learn(language, view, side)
        if view.team(side).champion.away:
            return parts | {"panel": shop.base(language, view, side, play.hand(side).deals)}
        return parts | menu.menu(language, view, side, play.trial)

    def _tell(self, play: Play, frame: Frame) -> tuple[Parts, str]:
        seen = play.report if play.ending else engine.witnessed(play.report, self.side)
        report = None if records.is_opening(play.report) else seen
        told = self.board.tell(report, frame, play.late, play.trial)
        earlier = ""
        if self._told_turn == frame.turn - 1:
            # A turn that he could only sit through must not take away the story of the one before.
            if self.side and seen.choice(self.side) in FORCED.values():
                earlier = self._told_text
            log = self.log.extend(seen, told, play.folded)
        else:
            self.log.restart()
            log = render("parts/log.html#restart", code=self.card.match.code, last=report and frame.turn)
        self._told_turn, self._told_text = frame.turn, told.text

        parts = self.board.story(told, report, frame, play.bot_called, earlier)
        return parts | {"lane_update": self.board.lane(frame, seen)}, log
