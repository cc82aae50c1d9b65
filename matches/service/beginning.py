"""Beginning a match: from its seats, against a bot, or from a given position."""

from random import Random
from typing import Unpack

from django.dispatch import Signal

import engine
from accounts.models import User
from engine import BLUE, RED, SIDES, Loadout, Side, State
from engine.bots import loadout_of
from matches.core import clock, records
from matches.core import state as states
from matches.core.fight_state import FightState
from matches.core.models import Match, Seat
from matches.core.patches import current_patch, pin, pinned
from matches.core.setup import first_remarks
from matches.core.stage_state import StageState
from matches.core.state import MatchState
from matches.core.topics import Moved, match_topic
from matches.runtime import db_clock, logs
from matches.runtime.bus import announce
from matches.runtime.db_clock import moment
from matches.runtime.handlers import Handler
from matches.service.seats import Gear, equip, seating

# Sent with `match`, in the transaction that begins it.
match_began = Signal()
# Whether a new match of this player's against that built-in bot is rated.
is_rated_against = Handler[[User, str], bool]()


def begin(
    match: Match,
    state: State | None = None,
    stage_state: StageState | None = None,
    fight: FightState | None = None,
    *,
    seats: list[Seat] | None = None,
) -> None:
    """`seats`, blue's first, spare reading them again."""
    seats = seats or match.read_seats()
    blue, red = (seat.loadout for seat in seats)
    state = state or engine.new_match(match.format, blue, red, patch=pinned(match.patch_id))
    play = MatchState.opening(state, match.revision + 1, match.turn_seconds)
    play.stage_state, play.remarks = stage_state, first_remarks(dict(zip(SIDES, seats, strict=True)))
    play.fight = fight
    play.bets = {} if any(seat.difficulty == "hard" for seat in seats) else None
    if match.turn_seconds:
        play.deadline = db_clock.seconds() + clock.LOADING_SECONDS
    match.private |= any(seat.player.private_matches for seat in seats if seat.player)
    match.has_bot_account = any(seat.player.is_bot for seat in seats if seat.player)
    match.status, match.revision = Match.Status.PLAYING, play.revision
    match.play, match.deadline = states.encode(play), moment(play.deadline) if play.deadline else None
    facts = ("rated", "private", "has_bot_account", "patch_id")
    match.save(update_fields=["status", "revision", "deadline", "play", *facts])
    records.store(match.pk, state.turn, records.encode(records.Record.of(play.report, state)))
    players = " ".join(f"{seat.side}={seat.bot or f'player:{seat.player_id}'}" for seat in seats)
    logs.milestone(match.code, f"began: format={match.format} {players}")
    match_began.send(Match, match=match)
    announce(match_topic(match.pk), Moved(play))


@seating()
def start_bot_match(
    *,
    player: User,
    bot: str,
    game_format: str,
    spells: tuple[str, ...],
    champion: str | None = None,
    bot_champion: str | None = None,
    patch: engine.Patch | None = None,
    **gear: Unpack[Gear],
) -> Match:
    """`patch` is the one that the loadout was checked against, should a newer one have just come out."""
    match = Match.objects.create(
        format=game_format,
        patch=pin(patch or current_patch()),
        private=player.private_matches,
        rated=player.is_bot and is_rated_against(player, bot),
    )
    balance = pinned(match.patch_id).balance
    mine, its = Seat(match=match, side=BLUE, player=player), Seat(match=match, side=RED, bot=bot)
    equip(mine, Loadout(champion, spells, **gear))
    equip(its, loadout_of(balance, bot, bot_champion, Random(match.seed)))
    begin(match)
    return match


def start_from(
    match: Match,
    state: State,
    *,
    player: User,
    side: Side,
    bot: str,
    stage_state: StageState | None = None,
    fight: FightState | None = None,
) -> None:
    """Save a new match against a bot, and begin it in that position."""
    match.first_turn = match.turns_played = state.turn
    match.save()
    for each in SIDES:
        champion = state.team(each).champion
        Seat.objects.create(
            match=match,
            side=each,
            player=player if each == side else None,
            bot="" if each == side else bot,
            bot_names=fight.opponent if fight and each != side else None,
            champion=champion.id,
            spells=champion.spells,
        )
    begin(match, state, stage_state, fight)
