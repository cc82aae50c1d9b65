"""What a player does within a turn, and resolving it."""

import msgspec

import engine
from engine import BLUE, OPPONENT, RED, SIDES, Side
from engine.bots import Decision
from engine.challenges import puzzles
from matches.challenges.models import Puzzle
from matches.ladder.counting import count_choice
from matches.refusals import RefusedError
from matches.service.editing import Edit, require_next
from matches.service.endings import finish
from matches.service.moves import PlayerMove
from matches.state import clock, records
from matches.state import play as plays
from matches.state.play import Ending


@PlayerMove
def arrive(edit: Edit, *, side: Side) -> None:
    """He has loaded the match. The first clock starts when both have."""
    _mark_present(edit, side)


@PlayerMove
def choose(
    edit: Edit, *, side: Side, turn: int, choice: str | None, bot_decision: Decision | None = None
) -> None:
    """Commit or change a choice, and resolve the turn if it is due. `None` asks for the automatic choice."""
    edit.require_turn(turn)
    play, hand = edit.play, edit.play.hand(side)
    if choice is not None:
        hand.farming = False
    elif not hand.choice:
        choice = plays.automatic_choice(edit.state, side, hand)
    if choice not in play.offered(edit.state, side):
        raise RefusedError("illegal")
    if choice == hand.choice:
        raise RefusedError("repeated")

    _mark_present(edit, side)
    if not hand.choice:
        clock.charge_reserve(play, edit.state, side, edit.now)
    hand.choice, hand.has_chosen, hand.misses = choice, True, 0
    if play.trial and play.trial.puzzle:
        edit.require_lock()
        definition = Puzzle.objects.values_list("definition", flat=True).get(pk=play.trial.puzzle)
        puzzle = msgspec.convert(definition, puzzles.Puzzle)
        play.red.choice = puzzles.defence(puzzle, edit.state, play.trial.progress.turns, choice)
    elif bot_decision:
        edit.state = bot_decision.prepare(edit.state, OPPONENT[side])
        play.hand(OPPONENT[side]).choice = bot_decision.choice
        play.bot_memory = bot_decision.memory
    if play.blue.choice and play.red.choice:
        resolve(edit)


@PlayerMove
def learn(edit: Edit, *, side: Side, turn: int, name: str, count: int) -> None:
    """Raise a skill to rank `count`."""
    edit.require_turn(turn)
    owned = edit.state.team(side).champion.ranks.get(name, 0)
    require_next(count, owned, offered=name in engine.learnable(edit.state, side))
    edit.state = engine.learn(edit.state, side, name)


@PlayerMove
def keep_farming(edit: Edit, *, side: Side, turn: int, farming: bool) -> None:
    if farming:  # Turns fly past while he farms, so stopping works from any of them.
        edit.require_turn(turn)
    hand = edit.play.hand(side)
    if hand.farming == farming:
        raise RefusedError("repeated")
    if edit.play.trial or edit.state.team(side).champion.away:
        raise RefusedError("illegal")
    hand.farming, hand.stopped = farming, None


def resolve(edit: Edit) -> None:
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
            hand.choice = plays.automatic_choice(turn.after, side, hand)
    play.folded = tuple(side for side in SIDES if play.hand(side).farming)
    if play.turn_seconds:
        play.opened_at = edit.now
    edit.record = records.encode(turn.report, turn.after, play.folded, play.late)
    trial = play.trial = play.trial and play.trial.after(turn)
    if outcome := turn.after.outcome:
        finish(edit, Ending(outcome.winner, outcome.reason))
    elif trial and trial.verdict:
        finish(edit, Ending(BLUE, "goal") if trial.is_cleared else Ending(RED, "out_of_turns"))


def _count_habits(edit: Edit) -> None:
    """Only decisions count: a run of "keep farming" would drown them, and a timeout or a stun is none."""
    for side in SIDES:
        hand = edit.play.hand(side)
        # A bot never `has_chosen`.
        if hand.has_chosen and hand.choice and not (hand.farming or plays.is_held(edit.state, side)):
            count_choice(hand.habits, edit.state, edit.play.report, side, hand.choice)


def _mark_present(edit: Edit, side: Side) -> None:
    play = edit.play
    play.hand(side).arrived = True
    if play.opened_at is None and play.blue.arrived and play.red.arrived:
        play.opened_at = edit.now
