from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.blocks import switch_block
from accounts.models import User
from matches import story
from matches.core.models import Seat
from matches.core.patches import current_patch
from matches.history.forms import PageForm
from matches.history.listing import rows_of
from matches.history.members import member_named
from matches.history.search import page_of_seats, seats_shown_to
from matches.ladder import yardsticks
from matches.ladder.career import career_of, progress_of
from matches.ladder.models import PROVISIONAL_MATCHES
from matches.ladder.standings import pages_of, standing_of

_PROFILE_ROWS = 10


@require_safe
def ladder(request: HttpRequest, game_format: str | None = None) -> HttpResponse:
    context = _ladder_page(request, game_format, bots=False)
    context["mine"] = standing_of(request.user.pk, context["format"])
    return render(request, "ladder/ladder.html", context)


@require_safe
def bot_ladder(request: HttpRequest, game_format: str | None = None) -> HttpResponse:
    context = _ladder_page(request, game_format, bots=True)
    context["standings"] = yardsticks.among(context["standings"], context["format"], context["page"].number)
    return render(request, "ladder/bots.html", context)


def _ladder_page(request: HttpRequest, game_format: str | None, *, bots: bool) -> dict[str, Any]:
    formats = _format_names()
    game_format = game_format or next(iter(formats))
    if game_format not in formats:
        raise Http404
    page = pages_of(game_format, bots=bots).get_page(request.GET.get("page"))
    return {
        "formats": formats,
        "format": game_format,
        "page": page,
        "standings": list(page),
        "placements": PROVISIONAL_MATCHES,
    }


@require_safe
@never_cache
def profile(request: HttpRequest, nickname: str) -> HttpResponse:
    member = _member(nickname)
    seats = seats_shown_to(request.user.pk, player_id=member.pk)
    is_own = member.pk == request.user.pk
    is_withheld = member.private_matches and not is_own
    shown = None if is_withheld else member.pk
    career, progress = career_of(shown, is_own=is_own), progress_of(shown, is_own=is_own)
    formats = [
        {
            "id": each,
            "name": name,
            "standing": standing_of(member.pk, each, bots=member.is_bot),
            "progress": progress.get(each),
        }
        for each, name in _format_names().items()
    ]
    names = {each: story.champion_name(get_language(), each) for each in career.champions}
    if (champion := request.GET.get("champion", "")) in names:
        seats = seats.filter(champion=champion)
    paging = PageForm(request.GET)
    if not paging.is_valid():
        return redirect("profile", member.username)
    page = page_of_seats(seats, paging.cleaned_data, size=_PROFILE_ROWS)
    context = {
        "member": member,
        "is_withheld": is_withheld,
        "has_unlisted": not is_own and career.has_private,
        "formats": formats,
        "champions": [(each, names[each], record) for each, record in career.champions.items()],
        "champion": champion,
        "champion_name": names.get(champion),
        "people": career.people,
        "bots": career.bots,
        "page": page,
        "rows": rows_of(page.match_ids, member.pk),
        "placements": PROVISIONAL_MATCHES,
    }
    return render(request, "ladder/profile.html", context)


@require_POST
def block_member(request: HttpRequest, nickname: str) -> HttpResponse:
    member = _member(nickname)
    switch_block(request, member)
    return redirect("profile", member.username)


@require_POST
def block_opponent(request: HttpRequest, code: str, side: str) -> HttpResponse:
    """Block the opponent in a match that the user played. It goes by seat, since a guest has no profile."""
    seats = Seat.objects.filter(match__code=code, player__isnull=False)
    get_object_or_404(seats.exclude(side=side), player=request.user.pk)
    opponent = get_object_or_404(seats, side=side).player
    assert opponent
    switch_block(request, opponent)
    return HttpResponse(status=204)


def _member(nickname: str) -> User:
    if member := member_named(nickname):
        return member
    raise Http404


def _format_names() -> dict[str, str]:
    return story.format_names(get_language(), current_patch())
