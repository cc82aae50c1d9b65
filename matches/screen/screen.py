"""One viewer's screen: which fragments it is made of, and which of them a change calls for."""

from collections.abc import Sequence

from django.urls import reverse
from django.utils import translation
from django.utils.safestring import SafeString

import engine
from engine import Frame, Side, State, View
from engine.model import FORCED
from matches.core import records
from matches.core.parties import WayBack
from matches.core.setup import MatchSetup
from matches.core.state import MatchState, is_held
from matches.screen import end, menu, shop, spending, stage, timing
from matches.screen.board import Board
from matches.screen.calls import NO_CALL_BUTTON, call_button
from matches.screen.emotes import EMOTES
from matches.screen.fragments import fill_template, render, render_cached
from matches.screen.log import Log
from matches.screen.pieces import Parts, changes

_NO_CHOICES = menu.NO_MENU | {"learn": spending.NOTHING_TO_LEARN}


class Screen:
    """`side` is None for a spectator, who has blue on the left."""

    _seen: View

    def __init__(
        self, setup: MatchSetup, side: Side | None, language: str, party: WayBack | None = None
    ) -> None:
        self.setup, self.side, self.language, self.party = setup, side, language, party
        self.board = Board(setup, side, language)
        self.left, self.narrator = self.board.left, self.board.narrator
        self.telling = self.board.telling
        self.log = Log(self.narrator, side)
        self.next_steps = stage.NextSteps()
        self._shown: Parts = {}
        self._told_turn: int | None = None
        self._last_logged: int | None = None
        self._drawn: object = None
        self._ended: object = None
        self._timed: object = None
        self._controlled: object = None
        self._called: object = None
        self._can_farm = False
        self._offered = ""

    def page(self, play: MatchState) -> Parts:
        self._read_missed_turns(play.state.turn)
        return self._parts(play)[0]

    def past_log(self, stored: Sequence[records.Record], *, finished: bool) -> SafeString:
        """It tells the turns from the first, so it comes before anything else that this screen draws."""
        return self.log.past(self.telling, stored, finished=finished)

    def final_page(self, final: end.FinalState, stored: Sequence[records.Record]) -> Parts:
        """Draw a finished match from what was stored, without running the rules."""
        last = stored[-1]
        board, frame, has_turns = self.board, last.frame, not records.is_opening(last.report)
        self._read_missed_turns(frame.turn)
        told = self.telling.tell(last, frame) if has_turns else board.opening(frame, final.stage_state)
        played = stage.turns_played(final.stage_state, frame.turn)
        asked = bool(self.side and end.is_asked_for_rematch(final, self.side))
        return (
            _NO_CHOICES
            | timing.NO_TIMING
            | board.status(frame)
            | board.story(told)
            | board.talk.calls(last.calls)
            | board.talk.speech(None, final.ending)
            | end.parts(board, final, frame, self.next_steps, self.party, has_turns=has_turns, stored=stored)
            | (stage.parts(self.setup, final.stage_state, is_over=True) if final.stage_state else {})
            | {
                "turn": board.counter(frame.turn + 1, played, over=True, asked=asked),
                "farming": render_cached(self.language, "parts/menu.html#farming"),
                "call_button": NO_CALL_BUTTON,
                "lane_update": board.lane(frame, last.report),
            }
        )

    def update(self, play: MatchState) -> str:
        """Return only the fragments that changed since the last update, so a secret change sends nothing.

        It reads nothing, so the caller has `telling` catch up on any turns that it missed.
        """
        parts, log = self._parts(play)
        html = changes(self._shown, parts) + log
        self._shown |= parts
        return html

    def everything_so_far(self) -> str:
        """Return the whole screen as of the last update, without `time_left`, for a page that just joined."""
        lasting = [str(part) for name, part in self._shown.items() if name not in timing.NO_TIMING]
        return "".join(lasting) + self._log_restart()

    def time_left(self, play: MatchState) -> str:
        """Draw the clock and the waiting line. `play` must be the state of the last update."""
        return changes({}, timing.parts(self.board, play, self._seen))

    def clock(self, play: MatchState) -> str:
        if not play.turn_seconds:
            return ""
        return str(timing.clock(self.language, play, play.state.under(self.setup.patch), self.side))

    def emote(self, side: Side, emote: str) -> str:
        with translation.override(self.language):
            return render(
                "parts/story.html#emote", seat="me" if side == self.left else "foe", line=EMOTES[emote]
            )

    def _read_missed_turns(self, turn: int) -> None:
        missed = self.telling.missed(turn)
        self.telling.catch_up(missed, self.telling.read(missed))

    def _parts(self, play: MatchState) -> tuple[Parts, str]:
        state, side = play.state.under(self.setup.patch), self.side
        # A player's own champion is not secret, so the costly view is made only when something is drawn.
        champion = (state if side else self._view(play, state)).team(self.left).champion
        player = play.player(side) if side else None
        hint = play.stage_state and play.stage_state.hint
        drawn = (state.turn, champion, player and player.deals, play.ending, hint)
        parts: Parts = {}
        log = ""
        if self._drawn != drawn:
            self._drawn, self._ended, self._controlled = drawn, None, None
            parts, log = self._position(play, self._view(play, state))
        if play.ending and self._ended != (ended := end.state_of(play)):
            self._ended, self._controlled = ended, None
            parts |= self._end(play)
        if self._timed != (timed := timing.state_of(play)):
            self._timed = timed
            parts |= timing.parts(self.board, play, self._seen)
        if self._controlled != (controlled := (player.choice, player.farming) if player else ()):
            self._controlled = controlled
            parts = self._controls(play) | parts
        if self._called != (called := (play.calls, play.blue.call, play.red.call, play.ending)):
            self._called = called
            unjudged = () if play.ending else filter(None, (play.blue.call, play.red.call))
            parts |= self.board.talk.calls((*play.calls, *unjudged))
        parts["call_button"] = call_button(self.language, play, state, side)
        return parts, log

    def _view(self, play: MatchState, state: State) -> View:
        """A match that has ended hides nothing."""
        return View(state) if play.ending else engine.view(state, self.side)

    def _position(self, play: MatchState, view: View) -> tuple[Parts, str]:
        self._seen = view
        self._can_farm = not (
            view.team(self.left).champion.away or is_held(view, self.left) or play.player(self.left).idle
        )
        frame, log = engine.frame(view), ""
        parts = self.board.status(frame) | self._choices(play, view, frame)
        parts |= self.board.talk.speech(play.remarks, play.ending)
        if self._told_turn != frame.turn:
            told, log = self._tell(play, frame)
            parts |= told
        if play.stage_state:
            with translation.override(self.language):
                parts |= stage.parts(self.setup, play.stage_state, is_over=play.ending is not None)
        return parts, log

    def _end(self, play: MatchState) -> Parts:
        frame, has_turns = engine.frame(self._seen), not records.is_opening(play.report)
        with translation.override(self.language):
            return end.parts(self.board, play, frame, self.next_steps, self.party, has_turns=has_turns)

    def _controls(self, play: MatchState) -> Parts:
        player = play.player(self.side) if self.side and not play.ending else None
        can_farm = player is not None and self._can_farm
        farming, turn = bool(player and player.farming), play.open_turn
        played = stage.turns_played(play.stage_state, turn - 1)
        return {
            "turn": self.board.counter(
                turn,
                # A match shows the number of the turn just told, as the log and the replay do. A stage shows
                # the turn being chosen, because its hints count that way.
                played + 1 if play.stage_state and not play.ending else played,
                offered=player and self._offered,
                farming=farming,
                chosen=player and player.choice,
                to_move=bool(play.turn_seconds and player and not player.choice and not farming),
                over=play.ending is not None,
                asked=bool(self.side and end.is_asked_for_rematch(play, self.side)),
            ),
            "farming": render_cached(
                self.language,
                "parts/menu.html#farming",
                offered=can_farm and play.allows_farming,
                farming=farming,
            ),
        }

    def _choices(self, play: MatchState, view: View, frame: Frame) -> Parts:
        language, side = self.language, self.side
        parts = dict(_NO_CHOICES)
        if play.ending:
            return parts
        offered = play.offered(view, side) if side else []
        self._offered = " ".join(offered)
        parts["situation"] = self._situation(play, frame, offered)
        if side is None:
            return parts | {"panel": render_cached(language, "parts/end.html#watching", party=self.party)}
        parts["learn"] = spending.learn(language, view, side)
        if view.team(side).champion.away:
            with translation.override(language):
                return parts | {"panel": shop.base(language, view, side, play.player(side).deals)}
        has_marks = not (play.stage_state and play.stage_state.hides_outcomes)
        return parts | menu.menu(language, view, side, offered, has_marks=has_marks)

    def _situation(self, play: MatchState, frame: Frame, offered: list[str]) -> SafeString:
        player = play.player(self.side) if self.side else None
        lead = self.narrator.interruption(player.stopped, frame.turn) if player and player.stopped else ""
        return self.board.outlook(frame, offered, is_idle=bool(player and player.idle), lead=lead)

    def _tell(self, play: MatchState, frame: Frame) -> tuple[Parts, str]:
        seen, is_opening = self.telling.witnessed(play.report, frame), records.is_opening(play.report)
        told = self.board.opening(frame, play.stage_state) if is_opening else self.telling.tell(play, frame)
        self._last_logged = None if is_opening else frame.turn
        # A turn in which the player had no choice keeps the story of the turn before.
        earlier = self.telling.earlier if self.side and seen.choice(self.side) in FORCED.values() else ""
        if self._told_turn == frame.turn - 1:
            log = self.log.extend(seen, told, play.folded)
        else:
            self.log.restart()
            log = self._log_restart()
        self._told_turn = frame.turn

        parts = self.board.story(told, earlier)
        return parts | {"lane_update": self.board.lane(frame, seen)}, log

    def _log_restart(self) -> SafeString:
        """The page asks for the turns so far when they come into sight."""
        last = self._last_logged
        past = last and reverse("match_log", args=[self.setup.match.code, last])
        return fill_template(self.language, "parts/log.html#restart", past=past)
