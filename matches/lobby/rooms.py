"""The pages of a room: inviting, joining, and getting ready."""

from functools import lru_cache

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext
from django.views.decorators.http import require_POST

from accounts.blocks import has_blocked
from accounts.guests import ensure_player
from accounts.limits import limit_rate
from engine import BLUE, OPPONENT, RED, SIDES, Loadout, Patch, Side
from matches import service, story
from matches.core import series
from matches.core.models import Match
from matches.core.refusals import RefusedError, explained
from matches.core.setup import MatchSetup, match_or_404
from matches.core.state import ABORTED
from matches.forms import LoadoutForm, RoomForm
from matches.ladder.ratings import RATED_MATCHES_A_DAY_FOR_A_PAIR, may_be_rated, rating_of
from matches.loadouts import last_loadout, remember_loadout
from matches.screen import fragments
from matches.screen.names import seat_name


def is_open_to(setup: MatchSetup, viewer_id: int | None) -> bool:
    if not setup.match.is_room:
        return False
    return bool(setup.side_of(viewer_id)) or not service.is_shut_out(viewer_id, setup.seats[BLUE])


def room_page(request: HttpRequest, setup: MatchSetup, form: LoadoutForm | None = None) -> HttpResponse:
    match, side = setup.match, setup.side_of(request.user.pk)
    if not is_open_to(setup, request.user.pk):
        return render(request, "matches/room_closed.html", _stopped_series(setup))
    seat = setup.seats[side] if side else None
    last = seat.loadout if seat and seat.spells else last_loadout(request)
    picked = match.format, msgspec.json.encode(last)
    options = {name: getattr(match, name) for name in ("format", "turn_seconds", "best_of", "listed")}
    context = {
        "match": match,
        "seat": seat,
        "host": seat_name(setup.seats[BLUE]),
        "format": story.format_words(get_language(), setup.patch, match.format),
        "seats": seats_fragment(setup, side),
        "has_blocked_host": not seat and has_blocked(request.user.pk, setup.seats[BLUE].player_id),
        "may_sit": seat or match.status == Match.Status.WAITING,
        "form": form,
        "picks": _picks(form) if form else _fresh_picks(get_language(), setup.patch, *picked),
        "options": RoomForm(setup.patch, initial=options)
        if seat and match.status == Match.Status.WAITING
        else None,
    }
    return render(request, "matches/room.html", context)


def _stopped_series(setup: MatchSetup) -> dict[str, object]:
    if setup.match.round == 1 or setup.match.is_room:
        return {}
    winner = series.winner(setup.match, setup.seats.values(), ABORTED)
    return {"was_series": True, "series_winner": winner and seat_name(winner)}


def _picks(form: LoadoutForm) -> SafeString:
    return render_to_string("matches/room_picks.html", {"form": form})


@lru_cache(maxsize=64)
def _fresh_picks(_language: str, patch: Patch, game_format: str, last: bytes) -> SafeString:
    """Cached, because this is most of the page's work and the same for everybody with those picks."""
    return _picks(LoadoutForm(patch, game_format=game_format, last=msgspec.json.decode(last, type=Loadout)))


def seats_fragment(setup: MatchSetup, side: Side | None) -> SafeString:
    """Draw who is seated and ready. Of the picks, only the viewer's own champion shows."""
    # The left is the viewer's own seat, or the one that is open to them.
    match, left = setup.match, side or (BLUE if RED in setup.seats else RED)
    seats = [setup.seats.get(each) for each in (left, OPPONENT[left])]
    assert match.deadline
    return fragments.render(
        "parts/room.html#seats",
        match=match,
        awaited=side and not setup.seats[side].ready,
        format=story.format_words(get_language(), setup.patch, match.format),
        rated_matches_used=side and _has_no_rated_match_left(setup) and RATED_MATCHES_A_DAY_FOR_A_PAIR,
        seconds=fragments.countdown(match.deadline.timestamp())
        if match.status == Match.Status.READY
        else None,
        score=[seat.series_wins for seat in seats if seat]
        if match.round > 1 or any(seat and seat.series_wins for seat in seats)
        else None,
        seats=[
            seat
            and {
                "name": seat_name(seat),
                "champion": seat.champion if seat.side == side and seat.ready else None,
                "ready": seat.ready,
                "rating": rating_of(seat.player_id, match.format) if match.rated and seat.player_id else None,
            }
            for seat in seats
        ],
    )


def _has_no_rated_match_left(setup: MatchSetup) -> bool:
    members = [seat.player.pk for seat in setup.seats.values() if seat.player and not seat.player.is_guest]
    return not setup.match.rated and len(members) == len(SIDES) and not may_be_rated(*members)


@require_POST
def open_room(request: HttpRequest) -> HttpResponse:
    player = ensure_player(request)
    limit_rate(request, "open_room", per_address=300, per_player=10)
    listed, game_format = "listed" in request.POST, request.POST.get("format")
    return redirect(service.open_room(player=player, listed=listed, game_format=game_format))


@require_POST
def take_seat(request: HttpRequest, code: str) -> HttpResponse:
    setup = _setup(code)
    form = LoadoutForm(setup.patch, request.POST, game_format=setup.match.format)
    if not form.is_valid():
        return room_page(request, setup, form) if setup.match.is_room else redirect(setup.match)
    player = ensure_player(request)
    limit_rate(request, "take_seat", per_address=3000, per_player=120)
    remember_loadout(request, loadout := form.loadout)
    if setup.match.is_room or not setup.side_of(player.pk):
        with explained(request):
            service.take_seat(
                match_id=setup.match.pk,
                player=player,
                spells=form.cleaned_data["spells"],
                champion=loadout.champion,
                **form.gear,
            )
    return redirect(setup.match)


@require_POST
def configure_room(request: HttpRequest, code: str) -> HttpResponse:
    setup = _setup(code)
    form = RoomForm(setup.patch, request.POST)
    side = setup.side_of(request.user.pk)
    with explained(request):
        if not (side and form.is_valid()):
            raise RefusedError("illegal" if side else "not_yours")
        chosen = form.cleaned_data
        service.configure_room(
            match_id=setup.match.pk,
            player=ensure_player(request),
            game_format=chosen["format"],
            turn_seconds=chosen["turn_seconds"],
            listed=chosen["listed"],
            best_of=chosen["best_of"] or 1,
        )
    return redirect(setup.match)


@require_POST
def leave_room(request: HttpRequest, code: str) -> HttpResponse:
    match = match_or_404(code)
    if request.user.pk:
        service.leave(player_id=request.user.pk, only_room=match.pk)
    if service.live_match(request.user.pk) == match:
        messages.warning(request, gettext("The match has already begun."))
        return redirect(match)
    return redirect("home")


def _setup(code: str) -> MatchSetup:
    return MatchSetup.of(match_or_404(code))
