"""The one place where matches are changed. Each function is one transaction, and returns its result."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

import engine
from accounts.models import User
from engine import BLUE, OPPONENT, RED, SIDES, Loadout, Side, State
from engine.bots import Decision
from engine.saving import SavedState
from matches import play as plays
from matches import records
from matches.balance.patches import current_patch, pin, pinned
from matches.models import Match, Seat
from matches.play import Ending, Play
from matches.refusals import RefusedError


@dataclass
class _Table:
    """A running match, while its row is locked."""

    match_id: int
    play: Play
    state: State


@transaction.atomic
def start_bot_match(*, player: User, bot: str, game_format: str, spells: tuple[str, ...]) -> Match:
    state = engine.new_match(game_format, Loadout(spells=spells), patch=current_patch())
    play = Play.opening(state)
    match = Match.objects.create(
        status=Match.Status.PLAYING, format=game_format, patch=pin(state.patch), play=plays.encode(play)
    )
    mine, theirs = state.blue.champion, state.red.champion
    Seat.objects.create(match=match, side=BLUE, player=player, champion=mine.id, spells=mine.spells)
    Seat.objects.create(match=match, side=RED, bot=bot, champion=theirs.id, spells=theirs.spells)
    records.store(match.pk, play.report, state)
    return match


def choose(
    *, match_id: int, side: Side, turn: int, choice: str | None, bot_decision: Decision | None = None
) -> Play:
    """Commit a choice, and resolve the turn if it was the second. `None` asks for the automatic choice."""
    with _changing(match_id, turn) as table:
        hand = table.play.hand(side)
        if choice is None:
            choice = plays.automatic_choice(table.state, side, hand)
        else:
            hand.farming = False
        if choice not in engine.choices(table.state, side):
            raise RefusedError("illegal")
        if choice == hand.choice:
            raise RefusedError("repeated")
        hand.choice = choice
        if bot_decision:
            table.state = bot_decision.prepare(table.state, OPPONENT[side])
            table.play.hand(OPPONENT[side]).choice = bot_decision.choice
        if table.play.blue.choice and table.play.red.choice:
            _resolve(table)
    return table.play


def learn(*, match_id: int, side: Side, turn: int, name: str, count: int) -> Play:
    """Raise a skill to rank `count`."""
    with _changing(match_id, turn) as table:
        owned = table.state.team(side).champion.ranks.get(name, 0)
        _require_next(count, owned, offered=name in engine.learnable(table.state, side))
        table.state = engine.learn(table.state, side, name)
    return table.play


def buy(*, match_id: int, side: Side, turn: int, name: str, count: int) -> Play:
    """Buy his `count`th of an item."""
    with _changing(match_id, turn) as table:
        owned = table.state.team(side).champion.items.count(name)
        _require_next(count, owned, offered=name in engine.buyable(table.state, side))
        table.state = engine.buy(table.state, side, name)
    return table.play


def _require_next(count: int, owned: int, *, offered: bool) -> None:
    if 0 < count <= owned:
        raise RefusedError("repeated")
    if count != owned + 1 or not offered:
        raise RefusedError("illegal")


def keep_farming(*, match_id: int, side: Side, turn: int, farming: bool) -> Play:
    # Turns fly past while he farms, so stopping works from any of them.
    with _changing(match_id, turn if farming else None) as table:
        hand = table.play.hand(side)
        if hand.farming == farming:
            raise RefusedError("repeated")
        if table.state.team(side).champion.away:
            raise RefusedError("illegal")
        hand.farming, hand.stopped = farming, None
    return table.play


def surrender(*, match_id: int, side: Side) -> Play:
    with _changing(match_id) as table:
        _finish(table, Ending(OPPONENT[side], "surrender"))
    return table.play


def current_play(match_id: int) -> Play:
    return plays.decode(Match.objects.values_list("play", flat=True).get(pk=match_id))


@contextmanager
def _changing(match_id: int, turn: int | None = None) -> Iterator[_Table]:
    with transaction.atomic():
        row = Match.objects.filter(pk=match_id)
        patch, data = row.select_for_update().values_list("patch", "play").get()
        play = plays.decode(data)
        if play.ending:
            raise RefusedError("finished")
        if turn is not None and turn != play.open_turn:
            raise RefusedError("stale")
        table = _Table(match_id, play, play.state.under(pinned(patch)))
        yield table
        play.state = SavedState.of(table.state)
        play.revision += 1
        row.update(play=plays.encode(play), turns_played=table.state.turn)


def _resolve(table: _Table) -> None:
    play = table.play
    turn = engine.resolve(table.state, play.blue.choice, play.red.choice)
    table.state, play.report = turn.after, turn.report
    for side in SIDES:
        hand = play.hand(side)
        hand.totals.count(turn.report, side)
        hand.choice = hand.stopped = None
        if hand.farming:
            seen = engine.witnessed(turn.report, side)
            hand.stopped = engine.interruption(engine.view(turn.after, side), side, seen)
            hand.farming = not (hand.stopped or turn.after.outcome)
    play.folded = tuple(side for side in SIDES if play.hand(side).farming)
    records.store(table.match_id, turn.report, turn.after, play.folded)
    if outcome := turn.after.outcome:
        _finish(table, Ending(outcome.winner, outcome.reason))


def _finish(table: _Table, ending: Ending) -> None:
    """The one way in which a match ends."""
    table.play.ending = ending
    Match.objects.filter(pk=table.match_id).update(
        status=Match.Status.FINISHED,
        winner=ending.winner or "",
        reason=ending.reason,
        finished_at=timezone.now(),
    )
    for side in SIDES:
        Seat.objects.filter(match_id=table.match_id, side=side).update(cs=table.state.team(side).cs)
