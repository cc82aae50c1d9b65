"""Commands that choose, play a turn, or end the match."""

import engine
from engine import BLUE, OPPONENT, RED, SIDES
from engine.bots import Decision
from matches.ladder.counting import count_choice
from matches.refusals import RefusedError
from matches.state import clock, records
from matches.state.commands import Command, Edit, PlayerCommand
from matches.state.play import ABORTED, Ending, is_held


class Choose(PlayerCommand, frozen=True):
    """Commit or change a choice. `None` asks for the automatic one. A bot's `reply` comes with it."""

    turn: int
    choice: str | None
    reply: Decision | None = None

    def change(self, edit: Edit) -> None:
        edit.require_turn(self.turn)
        play, side, choice = edit.play, self.side, self.choice
        hand = play.hand(side)
        if choice is not None:
            hand.farming = False
        elif not hand.choice:
            choice = play.automatic_choice(edit.state, side)
        if choice not in play.offered(edit.state, side):
            raise RefusedError("illegal")

        if not hand.choice:
            clock.charge_reserve(play, edit.state, side, edit.now)
        hand.choice, hand.has_chosen = choice, True
        if play.trial and play.trial.puzzle:
            play.red.choice = play.trial.defence(edit.state, choice)
        elif self.reply:
            edit.state = self.reply.prepare(edit.state, OPPONENT[side])
            play.hand(OPPONENT[side]).choice, play.bot_memory = self.reply.choice, self.reply.memory
        if play.blue.choice and play.red.choice:
            _resolve(edit)


class KeepFarming(PlayerCommand, frozen=True):
    turn: int
    farming: bool

    def change(self, edit: Edit) -> None:
        if self.farming:  # Turns fly past while a player farms, so stopping works from any of them.
            edit.require_turn(self.turn)
        hand = edit.play.hand(self.side)
        if hand.farming == self.farming:
            raise RefusedError("repeated")
        if edit.play.trial or edit.state.team(self.side).champion.away:
            raise RefusedError("illegal")
        hand.farming, hand.stopped = self.farming, None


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
                if not (hand := play.hand(side)).choice:
                    hand.reserve, hand.farming = 0, False
                    clock.mark_idle(play, side, edit.now)
                    while slot := engine.recommended_skill(edit.state, side):
                        edit.state = engine.learn(edit.state, side, slot)
            _resolve(edit)


class Surrender(Command, frozen=True):
    side: engine.Side

    def change(self, edit: Edit) -> None:
        edit.play.end(Ending(OPPONENT[self.side], "surrender"))


class Abort(Command, frozen=True):
    def change(self, edit: Edit) -> None:
        edit.play.end(ABORTED)


def _resolve(edit: Edit) -> None:
    """A side without a choice has run out of time."""
    play = edit.play
    turn = engine.resolve(edit.state, play.blue.choice, play.red.choice)
    _count_habits(edit)
    edit.state, play.report = turn.after, turn.report
    play.late = tuple(side for side in SIDES if not play.hand(side).choice)
    for side in SIDES:
        hand = play.hand(side)
        hand.totals.count(turn.report, side)
        hand.choice = hand.stopped = None
        if hand.farming:
            seen = engine.witnessed(turn.report, side)
            hand.stopped = engine.interruption(engine.view(turn.after, side), side, seen)
            hand.farming = not (hand.stopped or turn.after.outcome)
        elif play.turn_seconds and not turn.after.outcome:
            # The only legal choice must not wait for a player who is not there.
            hand.choice = play.automatic_choice(turn.after, side)
    play.folded = tuple(side for side in SIDES if play.hand(side).farming)
    if play.turn_seconds:
        play.opened_at = edit.now
    edit.record = records.encode(turn.report, turn.after, play.folded, play.late)
    trial = play.trial = play.trial and play.trial.after(turn)
    if outcome := turn.after.outcome:
        play.end(Ending(outcome.winner, outcome.reason))
    elif trial and trial.verdict:
        play.end(Ending(BLUE, "goal") if trial.is_cleared else Ending(RED, "out_of_turns"))


def _count_habits(edit: Edit) -> None:
    """Only decisions count: a run of "keep farming" would drown them, and a timeout or a stun is none."""
    for side in SIDES:
        hand = edit.play.hand(side)
        # A bot never `has_chosen`.
        if hand.has_chosen and hand.choice and not (hand.farming or is_held(edit.state, side)):
            count_choice(hand.habits, edit.state, edit.play.report, side, hand.choice)
