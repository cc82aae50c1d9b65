"""Getting two players into a match: waiting → ready room → playing."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Unpack

import engine
from accounts.blocks import are_kept_apart, has_blocked
from accounts.models import User
from engine import BLUE, RED, SIDES, Loadout, Side
from matches.core import clock
from matches.core.models import Match, Seat, read_match
from matches.core.patches import current_patch, pin, pinned
from matches.core.refusals import RefusedError
from matches.core.topics import match_topic, player_topic
from matches.runtime import db_clock
from matches.runtime.bus import announce
from matches.runtime.db_clock import moment
from matches.runtime.handlers import Handler
from matches.service.beginning import begin
from matches.service.endings import close_room
from matches.service.seats import (
    Gear,
    equip,
    fitted_loadout,
    leave_queue,
    live_match,
    offered_format,
    pick,
    seating,
)

# Whether the players with these ids may play each other for rating.
may_be_rated = Handler[[int, int], bool]()


@seating()
def open_room(*, player: User, listed: bool = False, game_format: str | None = None) -> Match:
    """Return a new room, or the room or match that the player is already in."""
    if match := live_match(player.pk):
        if listed and match.status == Match.Status.WAITING:
            Match.objects.filter(pk=match.pk).update(listed=True)
        return match
    match = _new_room(game_format, clock.DEFAULT_TURN_SECONDS, listed=listed)
    _seat(match, BLUE, player).save()
    _save_room(match, Match.Status.WAITING)
    return match


@seating()
def configure_room(
    *, match_id: int, player: User, game_format: str, turn_seconds: int, listed: bool, best_of: int = 1
) -> None:
    match = locked_room(match_id)
    if match.status != Match.Status.WAITING or not match.seats.filter(player=player).exists():
        raise RefusedError("illegal")
    match.format, match.turn_seconds, match.listed = game_format, turn_seconds, listed
    match.best_of = best_of
    for seat in match.read_seats():
        if seat.ready:
            equip(seat, seat.loadout)
    _save_room(match, Match.Status.WAITING)


@seating()
def keep_rooms_open(*, match_ids: Collection[int]) -> None:
    """Put off the deadlines of these waiting rooms, whose hosts are connected."""
    waiting = Match.objects.filter(pk__in=match_ids, status=Match.Status.WAITING)
    waiting.update(deadline=moment(db_clock.seconds() + clock.WAITING_ROOM_SECONDS))


@seating()
def take_seat(
    *,
    match_id: int,
    player: User,
    spells: tuple[str, ...],
    champion: str | None = None,
    **gear: Unpack[Gear],
) -> None:
    """Seat the player if need be, and confirm their loadout. The match begins when both have."""
    match = locked_room(match_id)
    seats = match.read_seats()
    seat = next((each for each in seats if each.player_id == player.pk), None)
    if seat is None:
        if is_shut_out(player.pk, seats[0]):
            raise RefusedError("closed")
        if match.status != Match.Status.WAITING:
            raise RefusedError("taken")
        if has_blocked(player.pk, seats[0].player_id):
            raise RefusedError("blocked")
        seats.append(seat := _seat(match, RED, player))
    seat.ready = True
    equip(seat, Loadout(champion, spells, **gear))
    if len(seats) == len(SIDES) and all(each.ready for each in seats):
        _move_to_live_patch(match, seats)
        begin(match)
    else:
        _save_room(match, Match.Status.READY if len(seats) == len(SIDES) else Match.Status.WAITING)


def is_shut_out(player_id: int | None, host: Seat) -> bool:
    """Whether the host has blocked this player. The room then looks closed, which gives no block away."""
    host_id = host.player_id
    return bool(player_id) and has_blocked(host_id, player_id) and not has_blocked(player_id, host_id)


@seating()
def close_room_if_blocked(*, player_id: int) -> None:
    """Closes a ready room whose players are kept apart, just as if one of them had left."""
    room = live_match(player_id)
    if room and room.status == Match.Status.READY:
        blue, red = room.read_seats()
        if are_kept_apart(blue.player_id, red.player_id):
            close_room(room.pk)


@seating()
def seat_pair(
    *, blue: User, red: User, game_format: str, rated: bool, turn_seconds: int = clock.DEFAULT_TURN_SECONDS
) -> Match:
    """Put two players straight into a ready room. It is casual if they may not play for rating."""
    return room_for((blue, red), game_format, turn_seconds, rated=rated)


def room_for(
    players: tuple[User, User],
    game_format: str,
    seconds: int,
    *,
    rated: bool = False,
    earlier: Sequence[Seat] = (),
    number: int = 1,
) -> Match:
    """A rematch, or a series' round of that `number`, carries on from the `earlier` seats."""
    blue, red = players
    if are_kept_apart(blue.pk, red.pk):
        raise RefusedError("blocked")
    rated = rated and not (blue.is_guest or red.is_guest) and may_be_rated(blue.pk, red.pk)
    match = _new_room(game_format, seconds, rated=rated)
    seats = [_seat(match, BLUE, blue), _seat(match, RED, red)]
    for seat, old in zip(seats, earlier, strict=False):
        match.best_of, match.round = old.match.best_of, number
        if match.best_of == 1 or number > 1:  # A new series starts level.
            seat.series_wins = old.series_wins + (old.match.winner == old.side)
        pick(seat, fitted_loadout(pinned(match.patch_id).balance, old.loadout))
    Seat.objects.bulk_create(seats)
    _save_room(match, Match.Status.READY)
    return match


def _new_room(
    game_format: str | None, turn_seconds: int, *, listed: bool = False, rated: bool = False
) -> Match:
    patch = current_patch()
    game_format = offered_format(patch.balance, game_format)  # A rematch's may have been removed.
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


def locked_room(match_id: int) -> Match:
    match = read_match(match_id, lock=True)
    if not match.is_room:
        raise RefusedError("taken" if match.status == Match.Status.PLAYING else "closed")
    return match


def _seat(match: Match, side: Side, player: User) -> Seat:
    """Return an unsaved seat. The player's own empty room and place in the queue give way to it."""
    if current := live_match(player.pk):
        if current.status != Match.Status.WAITING:
            raise RefusedError("busy")
        close_room(current.pk)
    leave_queue(player.pk)
    match.private |= player.private_matches
    announce(player_topic(player.pk))
    champion = pinned(match.patch_id).balance.default_champion
    return Seat(match=match, side=side, player=player, champion=champion, live=True)


def _save_room(match: Match, status: Match.Status) -> None:
    if status == Match.Status.WAITING:
        match.deadline = moment(db_clock.seconds() + clock.WAITING_ROOM_SECONDS)
    elif status != match.status:
        match.deadline = moment(db_clock.seconds() + clock.READY_ROOM_SECONDS)
    match.status = status
    match.revision += 1
    terms = ("format", "turn_seconds", "best_of", "round", "listed")
    match.save(update_fields=["status", "revision", "deadline", "private", *terms])
    announce(match_topic(match.pk))
