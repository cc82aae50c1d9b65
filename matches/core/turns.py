"""Commands that choose, play a turn, or end the match."""

from msgspec.structs import replace

import engine
from engine import BLUE, OPPONENT, RED, SIDES
from engine.bots import Decision, with_bet
from matches.core import clock, records
from matches.core.calls import judge_calls
from matches.core.commands import Command, Edit, PlayerCommand
from matches.core.refusals import RefusedError
from matches.core.state import ABORTED, Ending, MatchState


class Choose(PlayerCommand, frozen=True):
    """Commit or change a choice. `None` asks for the automatic one. A bot's `reply` comes with it.

    The clock judges it by when it `arrived`, however long storing it takes.
    """

    turn: int
    choice: str | None
    reply: Decision | None = None
    arrived: float | None = None

    def change(self, edit: Edit) -> None:
        edit.require_turn(self.turn)
        play, side, choice = edit.play, self.side, self.choice
        player = play.player(side)
        if choice is not None:
            player.farming = False
        elif not player.choice:
            choice = play.automatic_choice(edit.state, side)
        if choice not in play.offered(edit.state, side):
            raise RefusedError("illegal")

        if not player.choice:
            clock.charge_reserve(play, edit.state, side, self.arrived or edit.now)
        player.choice, player.has_chosen = choice, True
        if play.stage_state and play.stage_state.puzzle:
            play.red.choice = play.stage_state.defence(edit.state, choice)
        elif self.reply:
            edit.state = self.reply.prepare(edit.state, OPPONENT[side])
            play.player(OPPONENT[side]).choice, play.bot_memory = self.reply.choice, self.reply.memory
        if play.blue.choice and play.red.choice:
            _resolve(edit)


class KeepFarming(PlayerCommand, frozen=True):
    turn: int
    farming: bool

    def change(self, edit: Edit) -> None:
        if self.farming:  # Turns fly past while a player farms, so stopping works from any of them.
            edit.require_turn(self.turn)
        player = edit.play.player(self.side)
        if player.farming == self.farming:
            raise RefusedError("repeated")
        if not edit.play.allows_farming or player.idle or edit.state.team(self.side).champion.away:
            raise RefusedError("illegal")
        player.farming, player.stopped = self.farming, None


class TimeOut(Command, frozen=True):
    """It is refused unless the deadline has really passed, so an old or second timer is harmless."""

    def change(self, edit: Edit) -> None:
        play = edit.play
        if play.deadline is None or edit.now < play.deadline:
            raise RefusedError("stale")
        forfeit = clock.forfeit(play)
        if not clock.is_running(play):
            play.end(ABORTED)
        elif forfeit and forfeit.at <= play.deadline:
            play.end(forfeit.ending)
        else:
            for side in SIDES:
                if not (player := play.player(side)).choice:
                    player.reserve, player.farming = 0, False
                    clock.mark_idle(play, side, edit.now)
                    edit.state = engine.learn_recommended(edit.state, side)
            _resolve(edit)


class Surrender(Command, frozen=True):
    side: engine.Side

    def change(self, edit: Edit) -> None:
        edit.play.player(self.side).surrendered = True
        edit.play.end(Ending(OPPONENT[self.side], "surrender"))


class ShowHint(Command, frozen=True):
    turn: int
    words: dict[str, str]

    def change(self, edit: Edit) -> None:
        edit.require_turn(self.turn)
        assert edit.play.stage_state
        edit.play.stage_state = replace(edit.play.stage_state, hint=self.words)


class Abort(Command, frozen=True):
    def change(self, edit: Edit) -> None:
        edit.play.end(ABORTED)


def _resolve(edit: Edit) -> None:
    """A side without a choice has run out of time."""
    play = edit.play
    turn = engine.resolve(edit.state, play.blue.choice, play.red.choice)
    judge_calls(play, edit.state, turn.report)
    edit.state, play.report = turn.after, turn.report
    play.late = tuple(side for side in SIDES if not play.player(side).choice)
    for side in SIDES:
        player = play.player(side)
        player.totals.count(turn.report, side)
        player.idle = _idle_choice(play, turn, side)
        player.choice = player.stopped = None
        if player.farming:
            seen = engine.witnessed(turn.report, side)
            player.stopped = engine.interruption(engine.view(turn.after, side), side, seen)
            player.farming = not (player.stopped or turn.after.outcome)
        elif play.turn_seconds and not turn.after.outcome:
            # The only legal choice must not wait for a player who is not there.
            player.choice = play.automatic_choice(turn.after, side)
    play.folded = tuple(side for side in SIDES if play.player(side).farming)
    if play.turn_seconds:
        play.opened_at = edit.now
    edit.record = records.encode(_record(play, turn))
    stage_state = play.stage_state = play.stage_state and play.stage_state.after(turn)
    if outcome := turn.after.outcome:
        play.end(Ending(outcome.winner, outcome.reason))
    elif stage_state and stage_state.verdict:
        play.end(Ending(BLUE, "goal") if stage_state.is_cleared else Ending(RED, "out_of_turns"))


def _record(play: MatchState, turn: engine.Turn) -> records.Record:
    """A bot also takes note of the turn."""
    report, memory, bet = turn.report, play.bot_memory, None
    record = records.Record.of(report, turn.after)
    if remarks := play.remarks:
        if memory and memory.guess:
            bet, seen = memory.guess.called, engine.witnessed(report, None).choice(OPPONENT[remarks.side])
            play.bets = with_bet(play.bets or {}, memory, report.turn, seen)
        play.remarks = remarks.after(report, record.frame, play.calls, bet)
    idle = tuple(side for side in SIDES if play.player(side).idle)
    return replace(record, folded=play.folded, late=play.late, calls=play.calls, bet=bet, idle=idle)


def _idle_choice(play: MatchState, turn: engine.Turn, side: engine.Side) -> str | None:
    """Only a person's own choice goes on: not a bot's, a timeout's or that of "keep farming"."""
    player = play.player(side)
    if not play.allows_farming or player.farming or not (player.has_chosen and player.choice):
        return None
    return engine.idle_choice(engine.view(turn.after, side), side, engine.witnessed(turn.report, side))
