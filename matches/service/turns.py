"""What a player does within a turn, and resolving it."""

import msgspec

import engine
from engine import BLUE, OPPONENT, RED, SIDES, Side
from engine.bots import Decision
from engine.challenges import puzzles
from matches.challenges.models import Puzzle
from matches.ladder.tally import count_choice
from matches.refusals import RefusedError
from matches.service.endings import finish
from matches.service.moves import Move
from matches.service.table import Table, require_next
from matches.state import clock, records
from matches.state import play as plays
from matches.state.play import Ending


@Move
def arrive(table: Table, *, side: Side) -> None:
    """He has loaded the match. The first clock starts when both have."""
    _mark_present(table, side)


@Move
def choose(
    table: Table, *, side: Side, turn: int, choice: str | None, bot_decision: Decision | None = None
) -> None:
    """Commit or change a choice, and resolve the turn if it is due. `None` asks for the automatic choice."""
    table.require_turn(turn)
    play, hand = table.play, table.play.hand(side)
    if choice is not None:
        hand.farming = False
    elif not hand.choice:
        choice = plays.automatic_choice(table.state, side, hand)
    if choice not in play.offered(table.state, side):
        raise RefusedError("illegal")
    if choice == hand.choice:
        raise RefusedError("repeated")

    _mark_present(table, side)
    if not hand.choice:
        clock.charge_reserve(play, table.state, side, table.now)
    hand.choice, hand.has_chosen, hand.misses = choice, True, 0
    if play.trial and play.trial.puzzle:
        table.require_lock()
        definition = Puzzle.objects.values_list("definition", flat=True).get(pk=play.trial.puzzle)
        puzzle = msgspec.convert(definition, puzzles.Puzzle)
        play.red.choice = puzzles.defence(puzzle, table.state, play.trial.progress.turns, choice)
    elif bot_decision:
        table.state = bot_decision.prepare(table.state, OPPONENT[side])
        play.hand(OPPONENT[side]).choice = bot_decision.choice
        play.bot_memory = bot_decision.memory
    if play.blue.choice and play.red.choice:
        resolve(table)


@Move
def learn(table: Table, *, side: Side, turn: int, name: str, count: int) -> None:
    """Raise a skill to rank `count`."""
    table.require_turn(turn)
    owned = table.state.team(side).champion.ranks.get(name, 0)
    require_next(count, owned, offered=name in engine.learnable(table.state, side))
    table.state = engine.learn(table.state, side, name)


@Move
def keep_farming(table: Table, *, side: Side, turn: int, farming: bool) -> None:
    if farming:  # Turns fly past while he farms, so stopping works from any of them.
        table.require_turn(turn)
    hand = table.play.hand(side)
    if hand.farming == farming:
        raise RefusedError("repeated")
    if table.play.trial or table.state.team(side).champion.away:
        raise RefusedError("illegal")
    hand.farming, hand.stopped = farming, None


def resolve(table: Table) -> None:
    """A side without a choice has run out of time."""
    play = table.play
    turn = engine.resolve(table.state, play.blue.choice, play.red.choice)
    _count_habits(table)
    table.state, play.report = turn.after, turn.report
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
        play.opened_at = table.now
    table.record = records.encode(turn.report, turn.after, play.folded, play.late)
    trial = play.trial = play.trial and play.trial.after(turn)
    if outcome := turn.after.outcome:
        finish(table, Ending(outcome.winner, outcome.reason))
    elif trial and trial.verdict:
        finish(table, Ending(BLUE, "goal") if trial.is_cleared else Ending(RED, "out_of_turns"))


def _count_habits(table: Table) -> None:
    """Only decisions count: a run of "keep farming" would drown them, and a timeout or a stun is none."""
    for side in SIDES:
        hand = table.play.hand(side)
        # A bot never `has_chosen`.
        if hand.has_chosen and hand.choice and not (hand.farming or plays.is_held(table.state, side)):
            count_choice(hand.habits, table.state, table.play.report, side, hand.choice)


def _mark_present(table: Table, side: Side) -> None:
    play = table.play
    play.hand(side).arrived = True
    if play.opened_at is None and play.blue.arrived and play.red.arrived:
        play.opened_at = table.now
