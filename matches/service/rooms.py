"""Getting two players into a match: waiting → ready room → playing."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress

from django.db import connection, transaction

import engine
from accounts import rows, sql
from accounts.blocks import are_kept_apart
from accounts.models import User
from engine import BLUE, RED, SIDES, Loadout, Side, State
from engine.bots import loadout_of
from engine.model.fitting import playable_format
from matches import logs
from matches.balance.patches import current_patch, pin, pinned
from matches.ladder.ratings import may_be_rated
from matches.live.hub import Hint, announce, match_topic, player_topic
from matches.loadouts import fitted_loadout
from matches.models import Match, Seat
from matches.refusals import RefusedError
from matches.service import table as tables
from matches.service.endings import close_room, surrender
from matches.service.table import changing, moment
from matches.state import clock, records
from matches.state import play as plays
from matches.state.challenge import Trial
from matches.state.play import Play

_SEATING_LOCK = 0x1B102


@contextmanager
def seating() -> Iterator[None]:
    """One at a time, across processes: seating touches several rooms and tickets, and would deadlock."""
    with transaction.atomic():
        if connection.vendor == "postgresql":  # SQLite has one writer at a time anyway.
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_SEATING_LOCK])
        yield


def live_match(player_id: int | None) -> Match | None:
    """His one room or match against people."""
    seated = "id = (SELECT match_id FROM matches_seat WHERE live AND player_id = %s)"
    return rows.first(Match, seated, player_id, without="play") if player_id else None


@seating()
def start_bot_match(
    *,
    player: User,
    bot: str,
    game_format: str,
    spells: tuple[str, ...],
    champion: str | None = None,
    bot_champion: str | None = None,
    starter: str | None = None,
    patch: engine.Patch | None = None,
) -> Match:
    """`patch` is the one that his loadout was checked against, should a newer one have just come out."""
    match = Match.objects.create(
        format=game_format, patch=pin(patch or current_patch()), private=player.private_matches
    )
    _leave_queue(player.pk)
    balance = pinned(match.patch_id).balance
    mine, its = Seat(match=match, side=BLUE, player=player), Seat(match=match, side=RED, bot=bot)
    _equip(mine, Loadout(champion, spells, starter=starter))
    _equip(its, loadout_of(balance, bot, bot_champion))
    begin(match)
    return match


@seating()
def open_room(*, player: User, listed: bool = False) -> Match:
    """A new room, unless he is already in a room or match: then that one."""
    if match := live_match(player.pk):
        if listed and match.status == Match.Status.WAITING:
            Match.objects.filter(pk=match.pk).update(listed=True)
        return match
    match = _new_room(current_patch().balance.default_format, clock.DEFAULT_TURN_SECONDS, listed=listed)
    _seat(match, BLUE, player).save()
    _save_room(match, Match.Status.WAITING)
    return match


@seating()
def configure_room(*, match_id: int, player: User, game_format: str, turn_seconds: int, listed: bool) -> None:
    match = _locked_room(match_id)
    if match.status != Match.Status.WAITING or not match.seats.filter(player=player).exists():
        raise RefusedError("illegal")
    match.format, match.turn_seconds, match.listed = game_format, turn_seconds, listed
    _save_room(match, Match.Status.WAITING)


@seating()
def keep_rooms_open(*, match_ids: Collection[int]) -> None:
    """Their hosts are there."""
    waiting = Match.objects.filter(pk__in=match_ids, status=Match.Status.WAITING)
    waiting.update(deadline=moment(tables.now() + clock.WAITING_ROOM_SECONDS))


@seating()
def take_seat(
    *,
    match_id: int,
    player: User,
    spells: tuple[str, ...],
    champion: str | None = None,
    starter: str | None = None,
) -> None:
    """Sit down if he has no seat yet, and confirm his loadout. The match begins when both have."""
    match = _locked_room(match_id)
    seats = match.read_seats()
    seat = next((each for each in seats if each.player_id == player.pk), None)
    if seat is None:
        if match.status != Match.Status.WAITING:
            raise RefusedError("taken")
        if are_kept_apart(player.pk, seats[0].player_id):
            raise RefusedError("blocked")
        seats.append(seat := _seat(match, RED, player))
    seat.ready = True
    _equip(seat, Loadout(champion, spells, starter=starter))
    if len(seats) == len(SIDES) and all(each.ready for each in seats):
        _move_to_live_patch(match, seats)
        begin(match)
    else:
        _save_room(match, Match.Status.READY if len(seats) == len(SIDES) else Match.Status.WAITING)


@seating()
def seat_pair(
    *, blue: User, red: User, game_format: str, rated: bool, turn_seconds: int = clock.DEFAULT_TURN_SECONDS
) -> Match:
    """Put two players straight into a ready room. It is casual if they may not play for rating."""
    return _room_for((blue, red), game_format, turn_seconds, rated=rated)


@seating()
def offer_rematch(*, match_id: int, side: Side) -> Play:
    """When both have offered, they get a ready room that carries the score and the loadouts on."""
    with changing(match_id, even_if_finished=True) as table:
        play = table.play
        if not (play.ending and play.turn_seconds):
            raise RefusedError("illegal")
        if play.hand(side).wants_rematch:
            raise RefusedError("repeated")
        play.hand(side).wants_rematch = True
        old = rows.get(Match, "id = %s", match_id, without="play")
        blue, red = old.read_seats(with_players=True)
        if not (
            old.offers_rematch
            and blue.player
            and red.player
            and blue.player.is_active
            and red.player.is_active
        ):
            raise RefusedError("opponent_busy")
        if are_kept_apart(blue.player_id, red.player_id):
            raise RefusedError("blocked")
        if play.blue.wants_rematch and play.red.wants_rematch:
            try:
                players, seconds = (blue.player, red.player), play.turn_seconds
                new = _room_for(players, old.format, seconds, rated=old.rated, earlier=(blue, red))
            except RefusedError as busy:
                raise RefusedError("opponent_busy") from busy
            play.rematch = new.code
    return table.play


@seating()
def leave(*, player_id: int, only_room: int | None = None) -> None:
    """Take him out of the queue and out of his room or match against people, by surrender if need be."""
    _leave_queue(player_id)
    seat = Seat.objects.filter(player=player_id, live=True).first()
    if seat is None or only_room not in {None, seat.match_id}:
        return
    try:
        close_room(_locked_room(seat.match_id).pk)
    except RefusedError:
        if only_room is None:
            with suppress(RefusedError):  # It has just ended by itself.
                surrender(match_id=seat.match_id, side=BLUE if seat.side == BLUE else RED)


def _room_for(
    players: tuple[User, User], game_format: str, seconds: int, *, rated: bool, earlier: Sequence[Seat] = ()
) -> Match:
    """A rematch carries on from the `earlier` seats."""
    blue, red = players
    if are_kept_apart(blue.pk, red.pk):
        raise RefusedError("blocked")
    rated = rated and not (blue.is_guest or red.is_guest) and may_be_rated(blue.pk, red.pk)
    match = _new_room(game_format, seconds, rated=rated)
    seats = [_seat(match, BLUE, blue), _seat(match, RED, red)]
    for seat, old in zip(seats, earlier, strict=False):
        seat.series_wins = old.series_wins + (old.match.winner == old.side)
        _pick(seat, fitted_loadout(pinned(match.patch_id).balance, old.loadout))
    Seat.objects.bulk_create(seats)
    _save_room(match, Match.Status.READY)
    return match


def _leave_queue(player_id: int) -> None:
    sql.execute("DELETE FROM matches_ticket WHERE player_id = %s", player_id)


def _new_room(game_format: str, turn_seconds: int, *, listed: bool = False, rated: bool = False) -> Match:
    patch = current_patch()
    game_format = playable_format(patch.balance, game_format)  # A rematch's may have been removed.
    return Match.objects.create(
        format=game_format, patch=pin(patch), turn_seconds=turn_seconds, listed=listed, rated=rated
    )


def _move_to_live_patch(match: Match, seats: list[Seat]) -> None:
    """A room keeps the patch that it opened with only if a newer one forbids its format or a loadout."""
    live = current_patch()
    if live is not pinned(match.patch_id):
        with suppress(engine.RuleError):
            engine.new_match(match.format, seats[0].loadout, seats[1].loadout, patch=live)
            match.patch = pin(live)


def _equip(seat: Seat, loadout: Loadout) -> None:
    _pick(seat, loadout)
    rows.save(seat, "champion", "spells", "starter", "ready")


def _pick(seat: Seat, loadout: Loadout) -> None:
    seat.champion = loadout.champion or pinned(seat.match.patch_id).balance.default_champion
    seat.spells, seat.starter = loadout.spells, loadout.starter or ""


def _locked_room(match_id: int) -> Match:
    match = rows.get(Match, sql.locking("id = %s"), match_id, without="play")
    if not match.is_room:
        raise RefusedError("taken" if match.status == Match.Status.PLAYING else "closed")
    return match


def _seat(match: Match, side: Side, player: User) -> Seat:
    """Unsaved. A room of his own that nobody has joined gives way, as does his place in the queue."""
    if current := live_match(player.pk):
        if current.status != Match.Status.WAITING:
            raise RefusedError("busy")
        close_room(current.pk)
    _leave_queue(player.pk)
    match.private |= player.private_matches
    announce(Hint(player_topic(player.pk)))
    champion = pinned(match.patch_id).balance.default_champion
    return Seat(match=match, side=side, player=player, champion=champion, live=True)


def _save_room(match: Match, status: Match.Status) -> None:
    if status == Match.Status.WAITING:
        match.deadline = moment(tables.now() + clock.WAITING_ROOM_SECONDS)
    elif status != match.status:
        match.deadline = moment(tables.now() + clock.READY_ROOM_SECONDS)
    match.status = status
    match.revision += 1
    rows.save(match, "status", "revision", "deadline", "private", "format", "turn_seconds", "listed")
    announce(Hint(match_topic(match.pk)))


def begin(match: Match, state: State | None = None, trial: Trial | None = None) -> None:
    seats = match.read_seats(with_players=True)
    blue, red = (seat.loadout for seat in seats)
    state = state or engine.new_match(match.format, blue, red, patch=pinned(match.patch_id))
    play = Play.opening(state, match.revision + 1, match.turn_seconds)
    play.trial = trial
    if match.turn_seconds:
        play.deadline = tables.now() + clock.LOADING_SECONDS
    match.private |= any(seat.player.private_matches for seat in seats if seat.player)
    match.status, match.revision = Match.Status.PLAYING, play.revision
    match.play, match.deadline = plays.encode(play), moment(play.deadline)
    rows.save(match, "status", "revision", "deadline", "private", "patch_id", "play")
    records.store(match.pk, state.turn, records.encode(play.report, state))
    players = " ".join(f"{seat.side}={seat.bot or f'player:{seat.player_id}'}" for seat in seats)
    logs.milestone(match.code, f"began: format={match.format} {players}")
    announce(Hint(match_topic(match.pk), play=play))
