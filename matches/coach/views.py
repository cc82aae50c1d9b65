from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import ensure_player
from accounts.limits import limit_rate
from engine import Side
from matches import service
from matches.coach.card import card
from matches.coach.findings import findings
from matches.coach.models import Review
from matches.coach.reading import Reading
from matches.coach.runner import read
from matches.coach.walk import Walk
from matches.core.refusals import RefusedError, explained
from matches.core.setup import MatchSetup
from matches.indexing import unindexed
from matches.limits import limit_bot_matches
from matches.replay.views import finished_setup, page_context, perspective
from matches.runtime import scheduler
from matches.screen.board import Board

MOST_WAITING = 50
_MOST_TURNS_AHEAD = 60


@require_safe
@never_cache
def review_page(request: HttpRequest, code: str) -> HttpResponse:
    """It opens on the first key moment, or on the end while its script waits for the review."""
    setup = finished_setup(code)
    match, (sight, side) = setup.match, perspective(request, setup)
    if not _is_reviewable(setup):
        return redirect("replay", code)
    review = Review.objects.filter(match=match).first()
    reading = _reading(setup, review, side)
    context = page_context(request, setup, reading.opening_turn if reading else match.turns_played)
    context |= _summary(request, setup, review, reading)
    if reading:
        context["card"] = card(reading, context["turn"], _board(setup, sight, side))
    return render(request, "coach/review.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@unindexed
def summary(request: HttpRequest, code: str) -> HttpResponse:
    """A POST asks for the review if there is none yet. Both answer with its progress or its findings."""
    setup = _reviewable(code)
    if request.method == "POST" and "ahead" in request.GET:
        _order_ahead(request, setup)
        return HttpResponse(status=204)
    review = Review.objects.filter(match=setup.match).first()
    if review is None and request.method == "POST":
        limit_rate(request, "review", per_address=60, per_player=6)
        if Review.objects.filter(status=Review.Status.WAITING).count() >= MOST_WAITING:
            return render(request, "429.html", status=429)
        review = Review.objects.get_or_create(match=setup.match)[0]
        scheduler.hurry()
    reading = _reading(setup, review, perspective(request, setup)[1])
    return render(request, "coach/summary.html", _summary(request, setup, review, reading))


@require_safe
@unindexed
def turn(request: HttpRequest, code: str, number: int) -> HttpResponse:
    setup = _reviewable(code)
    sight, side = perspective(request, setup)
    if not (reading := _reading(setup, Review.objects.filter(match=setup.match).first(), side)):
        raise Http404
    context = {"match": setup.match, "card": card(reading, number, _board(setup, sight, side))}
    return render(request, "coach/turn.html", context)


@require_safe
@unindexed
def walk_page(request: HttpRequest, code: str) -> HttpResponse:
    setup = _reviewable(code)
    side = perspective(request, setup)[1]
    review_url = f"{reverse('review', args=[code])}?as={side}"
    if reading := _reading(setup, Review.objects.filter(match=setup.match).first(), side):
        walk, context = Walk(reading, request.GET), {"match": setup.match, "side": side, "back": review_url}
        if walk.is_over:
            return render(request, "coach/walk_end.html", context | walk.summary())
        with explained(request):
            if not (step := walk.step()):
                raise RefusedError("old_rules")
            return render(request, "coach/walk.html", context | step)
    return redirect(review_url)


@require_POST
def try_again(request: HttpRequest, code: str, number: int) -> HttpResponse:
    setup, player = _reviewable(code), ensure_player(request)
    limit_bot_matches(request)
    match, side = setup.match, perspective(request, setup)[1]
    with explained(request):
        # A finished review has shown that today's rules follow the match.
        if not Review.objects.filter(match=match, status=Review.Status.READY).exists():
            raise RefusedError("old_rules")
        return redirect(service.start_practice(player=player, source=match, turn=number, side=side))
    return redirect("review", code)


def _order_ahead(request: HttpRequest, setup: MatchSetup) -> None:
    """Nobody has asked yet, so only a player's own short match is taken, and only by an idle coach."""
    match = setup.match
    is_short = match.turns_played - match.first_turn <= _MOST_TURNS_AHEAD
    is_idle = not Review.objects.filter(status=Review.Status.WAITING).exists()
    if setup.side_of(request.user.pk) and is_short and is_idle:
        Review.objects.get_or_create(match=match)
        scheduler.hurry()


def _is_reviewable(setup: MatchSetup) -> bool:
    return setup.match.turns_played > setup.match.first_turn and setup.suits_the_coach


def _reviewable(code: str) -> MatchSetup:
    if not _is_reviewable(setup := finished_setup(code)):
        raise Http404
    return setup


def _reading(setup: MatchSetup, review: Review | None, side: Side) -> Reading | None:
    return Reading(setup, read(bytes(review.turns)), side) if review and review.turns else None


def _summary(
    request: HttpRequest, setup: MatchSetup, review: Review | None, reading: Reading | None
) -> dict[str, object]:
    side = perspective(request, setup)[1]
    return {
        "match": setup.match,
        "review": review,
        "side": side,
        "is_own": side == setup.side_of(request.user.pk),
        "findings": reading and findings(reading),
    }


def _board(setup: MatchSetup, sight: Side | None, left: Side) -> Board:
    return Board(setup, sight, get_language(), sees_all=sight is None, left=left)
