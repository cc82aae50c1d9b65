"""Getting two players into a match: waiting → ready room → playing."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Unpack

from django.db import transaction

import engine
from accounts.blocks import are_kept_apart, has_blocked
from accounts.models import User
from engine import BLUE, RED, SIDES, Loadout, Side
from matches.core import clock
from matches.core.models import Match, Seat, new_code, read_match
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
    rated_terms: str = "",
    confirms: bool = True,
    **gear: Unpack[Gear],
) -> None:
    """Seat the player if need be, and confirm their loadout. The match begins when both have.

    A newcomer agrees to the host's offer of a rated match by giving the `rated_terms` that they were shown.
    A change of picks that `confirms` nothing makes nobody ready who has ceased to be.
    """
    match = locked_room(match_id)
    seats = match.read_seats()
    seat = next((each for each in seats if each.player_id == player.pk), None)
    if not (confirms or (seat and seat.ready)):
        return
    if seat is None:
        host = seats[0]
        if reason := why_not_seated(player.pk, host):
            raise RefusedError(reason)
        match.rated = bool(rated_terms) and _agree_to_rated(host, player, rated_terms)
        seats.append(seat := new_seat(match, RED, player))
        if match.asks_host:
            host.ready = False
            host.save(update_fields=["ready"])
    seat.ready = True
    equip(seat, Loadout(champion, spells, **gear))
    if len(seats) == len(SIDES) and all(each.ready for each in seats):
        _move_to_live_patch(match, seats)
        begin(match, seats=seats)
    else:
        save_room(match, Match.Status.READY if len(seats) == len(SIDES) else Match.Status.WAITING)


@seating()
def get_ready(*, match_id: int, player: User, loadout: Loadout | None = None) -> None:
    """Confirm a seat that the player has, by default with the picks that it holds. A repeat does no harm."""
    match = read_match(match_id)
    seat = next((each for each in match.read_seats() if each.player_id == player.pk), None)
    if seat is None:
        raise RefusedError("not_yours")
    if seat.ready and match.status == Match.Status.PLAYING:
        return
    picks = fitted_loadout(pinned(match.patch_id).balance, loadout or seat.loadout)
    take_seat(
        match_id=match_id,
        player=player,
        champion=picks.champion,
        spells=picks.spells or (),
        starter=picks.starter,
        build=picks.build,
        items=picks.items,
        skills=picks.skills,
    )


def why_not_seated(player_id: int | None, host: Seat) -> str | None:
    """The refusal that somebody without a seat in this host's room would get for sitting down."""
    match = host.match
    if is_shut_out(player_id, host):
        return "closed"
    if player_id and match.is_hosted and match.turned_away.filter(player=player_id).exists():
        return "turned_away"
    if match.status != Match.Status.WAITING:
        return "taken"
    return "blocked" if player_id and has_blocked(player_id, host.player_id) else None


def _agree_to_rated(host: Seat, player: User, terms: str) -> bool:
    """False for a pair that has had its rated matches for the day."""
    if player.is_guest:
        raise RefusedError("members_only")
    if not host.match.offers_rated or terms != host.match.terms:
        raise RefusedError("terms_changed")
    return bool(host.player_id and may_be_rated(host.player_id, player.pk))


def is_shut_out(player_id: int | None, host: Seat) -> bool:
    """Whether the host has blocked this player. The room then looks closed, which gives no block away."""
    if host.match.is_in_party:
        return False
    host_id = host.player_id
    return bool(player_id) and has_blocked(host_id, player_id) and not has_blocked(player_id, host_id)


@seating()
def close_room_if_blocked(*, player_id: int) -> None:
    """Closes a ready room whose players are kept apart, just as if one of them had left."""
    room = live_match(player_id)
    if room and room.status == Match.Status.READY and not room.is_in_party:
        blue, red = room.read_seats()
        if are_kept_apart(blue.player_id, red.player_id):
            close_room(room.pk, "blocked", leaver_id=player_id)


@seating()
def seat_pair(
    *,
    blue: User,
    red: User,
    game_format: str,
    rated: bool,
    turn_seconds: int = clock.DEFAULT_TURN_SECONDS,
    best_of: int = 1,
    origin: Match.Origin = Match.Origin.QUEUE,
    origin_code: str = "",
) -> Match:
    """Put two players straight into a ready room. It is casual if they may not play for rating."""
    match = new_room(game_format, turn_seconds, origin, origin_code)
    match.best_of = best_of
    return _fill(match, (blue, red), rated=rated)


def room_for(
    players: tuple[User, User],
    game_format: str,
    seconds: int,
    *,
    rated: bool = False,
    earlier: Sequence[Seat],
    number: int = 1,
) -> Match:
    """A rematch, or a series' round of that `number`, carries on from the `earlier` seats."""
    old = earlier[0].match
    with transaction.atomic():  # A refusal leaves no room behind, even if the caller goes on.
        match = new_room(game_format, seconds, old.origin or Match.Origin.QUEUE, old.origin_code)
        match.best_of, match.round = old.best_of, number
        return _fill(match, players, rated=rated or (number > 1 and old.rated), earlier=earlier)


def _fill(match: Match, players: tuple[User, User], *, rated: bool, earlier: Sequence[Seat] = ()) -> Match:
    """A party's pair is seated despite a block, which would otherwise decide their match."""
    blue, red = players
    if not match.is_in_party and are_kept_apart(blue.pk, red.pk):
        raise RefusedError("blocked")
    match.rated = rated and blue.shares_a_ladder_with(red) and may_be_rated(blue.pk, red.pk)
    seats = [new_seat(match, BLUE, blue), new_seat(match, RED, red)]
    for seat, old in zip(seats, earlier, strict=False):
        if match.best_of == 1 or match.round > 1:  # A new series starts level.
            seat.series_wins = old.series_wins + (old.match.winner == old.side)
        pick(seat, fitted_loadout(pinned(match.patch_id).balance, old.loadout))
    Seat.objects.bulk_create(seats)
    save_room(match, Match.Status.READY)
    return match


def new_room(game_format: str | None, turn_seconds: int, origin: str, origin_code: str = "") -> Match:
    patch, code = current_patch(), new_code()
    game_format = offered_format(patch.balance, game_format)  # A rematch's may have been removed.
    return Match.objects.create(
        code=code,
        format=game_format,
        patch=pin(patch),
        turn_seconds=turn_seconds,
        origin=origin,
        origin_code=origin_code or code,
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


def new_seat(match: Match, side: Side, player: User) -> Seat:
    """Return an unsaved seat. The player's own empty room and place in the queue give way to it."""
    if player.is_bot and match.is_hosted:
        raise RefusedError("people_only")
    if current := live_match(player.pk):
        if current.status != Match.Status.WAITING:
            raise RefusedError("busy")
        close_room(current.pk)
    leave_queue(player.pk)
    match.private |= player.private_matches
    announce(player_topic(player.pk))
    champion = pinned(match.patch_id).balance.default_champion
    return Seat(match=match, side=side, player=player, champion=champion, live=True)


def save_room(match: Match, status: Match.Status) -> None:
    if status == Match.Status.WAITING:
        match.deadline = moment(db_clock.seconds() + clock.WAITING_ROOM_SECONDS)
    elif status != match.status:
        match.deadline = moment(db_clock.seconds() + clock.READY_ROOM_SECONDS)
    match.status = status
    match.revision += 1
    terms = ("format", "turn_seconds", "best_of", "round", "listed", "is_hosted", "asks_host", "offers_rated")
    match.save(update_fields=["status", "revision", "deadline", "private", "rated", *terms])
    announce(match_topic(match.pk))
