"""Making a call, and judging a turn's calls as it resolves."""

from msgspec.structs import replace

import engine
from engine import OPPONENT, SIDES, Report, Side, State
from engine.bots import Heard, hear, honesty_after
from matches.core.commands import Command, Edit
from matches.core.refusals import RefusedError
from matches.core.state import MatchState


def may_call(play: MatchState, state: State, side: Side) -> bool:
    """A turn that plays itself leaves no time for one, and a stage's opponent follows a script."""
    player = play.player(side)
    is_past = player.call or player.choice or player.farming or player.idle
    return not (is_past or play.stage_state or play.ending) and engine.can_call(state)


def heard_by_bot(play: MatchState, side: Side) -> Heard | None:
    """A bot that has called stands by its decision."""
    player = play.player(OPPONENT[side])
    if not player.call or player.call.kind != "announce" or play.player(side).call:
        return None
    return hear(player.call.claim, player.honesty)


class Say(Command, frozen=True):
    """It does not stop a countdown to a forfeit, which would show a muted call to the opponent."""

    side: Side
    turn: int
    call: str
    muted: bool = False

    def change(self, edit: Edit) -> None:
        edit.require_turn(self.turn)
        player = edit.play.player(self.side)
        if player.call:
            raise RefusedError("repeated" if player.call.id == self.call else "one_call")
        offered = {each.id: each for each in engine.offered_calls(edit.state, self.side)}
        if self.call not in offered or not may_call(edit.play, edit.state, self.side):
            raise RefusedError("illegal")
        player.call = replace(offered[self.call], muted=self.muted)


class BotSay(Say, frozen=True):
    """It comes too late once the player has called, since the bot may then have changed its mind."""

    def change(self, edit: Edit) -> None:
        if not may_call(edit.play, edit.state, OPPONENT[self.side]):
            raise RefusedError("stale")
        super().change(edit)


def judge_calls(play: MatchState, before: State, report: Report) -> None:
    play.calls = ()
    for side in SIDES:
        player = play.player(side)
        if not player.call:
            continue
        call, player.call = engine.judge_call(player.call, before, report), None
        play.calls += (call,)
        player.verdicts = player.verdicts.counting(call)
        if call.kind == "announce":
            player.honesty = honesty_after(player.honesty, was_true=call.verdict == "kept")
