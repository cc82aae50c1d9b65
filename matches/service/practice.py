"""Playing on from a position of a finished match."""

import msgspec

import engine
from accounts.models import User
from engine import OPPONENT, SIDES, Side
from matches import records
from matches.balance.patches import pinned
from matches.models import Match, Review, Seat
from matches.refusals import RefusedError
from matches.service.rooms import begin, seating

_SPARRING_BOT = "hard"


@seating()
def start_practice(*, player: User, source: Match, turn: int, side: Side) -> Match:
    """An unrated match that opens with `turn` to play: against the same bot, or the hard one for a person."""
    if not source.first_turn < turn <= source.turns_played:
        raise RefusedError("illegal")
    # A finished review has shown that today's rules follow the match.
    if not Review.objects.filter(match=source, status=Review.Status.READY).exists():
        raise RefusedError("old_rules")
    (record,) = records.read(source.pk, turn - 1, turn - 1)
    try:
        state = engine.load_state(bytes(record.state), pinned(source.patch_id))
    except (msgspec.DecodeError, engine.BalanceError) as error:
        raise RefusedError("old_rules") from error
    match = Match.objects.create(
        format=source.format,
        patch_id=source.patch_id,
        private=player.private_matches or source.private,
        first_turn=state.turn,
        turns_played=state.turn,
    )
    bot = source.seats.get(side=OPPONENT[side]).bot or _SPARRING_BOT
    for each in SIDES:
        champion = state.team(each).champion
        Seat.objects.create(
            match=match,
            side=each,
            player=player if each == side else None,
            bot="" if each == side else bot,
            champion=champion.id,
            spells=champion.spells,
        )
    begin(match, state)
    return match
