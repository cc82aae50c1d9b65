from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.blocks import switch_block
from accounts.models import User
from accounts.nicknames import normalize_nickname, validate_nickname
from matches import story
from matches.balance.patches import current_patch
from matches.ladder import career
from matches.ladder.models import PROVISIONAL_MATCHES
from matches.ladder.standings import PAGE_SIZE, Standing, ladder_of, standing_of
from matches.models import Seat
from matches.replays.history import page_of, seats_shown_to


@require_safe
def ladder(request: HttpRequest, game_format: str | None = None) -> HttpResponse:
    formats = _format_names()
    game_format = game_format or current_patch().balance.default_format
    if game_format not in formats:
        raise Http404
    page = Paginator(ladder_of(game_format), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "formats": formats,
        "format": game_format,
        "page": page,
        "standings": [Standing(rating, position) for position, rating in enumerate(page, page.start_index())],
        "mine": standing_of(request.user.pk, game_format),
        "placements": PROVISIONAL_MATCHES,
    }
    return render(request, "ladder/ladder.html", context)


@require_safe
@never_cache
def profile(request: HttpRequest, nickname: str) -> HttpResponse:
    member = _member(nickname)
    seats = seats_shown_to(request.user.pk, player_id=member.pk)
    progress = career.progress_by_format(seats)
    people, bots = career.records(seats)
    formats = [
        {"id": each, "name": name, "standing": standing_of(member.pk, each), "progress": progress.get(each)}
        for each, name in _format_names().items()
    ]
    context = {
        "member": member,
        "formats": formats,
        "people": people,
        "bots": bots,
        "placements": PROVISIONAL_MATCHES,
    }
    return render(request, "ladder/profile.html", context | page_of(seats, request.GET.get("page")))


@require_POST
def block_member(request: HttpRequest, nickname: str) -> HttpResponse:
    member = _member(nickname)
    switch_block(request, member)
    return redirect("profile", member.username)


@require_POST
def block_opponent(request: HttpRequest, code: str, side: str) -> HttpResponse:
    """By seat, because a guest has no other address. Only for whoever sat opposite."""
    seats = Seat.objects.filter(match__code=code, player__isnull=False)
    get_object_or_404(seats.exclude(side=side), player=request.user.pk)
    opponent = get_object_or_404(seats, side=side).player
    assert opponent
    switch_block(request, opponent)
    return HttpResponse(status=204)


def _member(nickname: str) -> User:
    nickname = normalize_nickname(nickname)
    try:
        validate_nickname(nickname)
    except ValidationError as error:
        raise Http404 from error
    return get_object_or_404(User, username__iexact=nickname, is_guest=False, is_active=True)


def _format_names() -> dict[str, str]:
    patch = current_patch()
    return {each: story.format_words(get_language(), patch, each).name for each in patch.balance.formats}
