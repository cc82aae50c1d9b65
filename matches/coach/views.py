from collections import Counter

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language, gettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import ensure_player
from accounts.limits import limit_rate
from engine import BLUE, OPPONENT, RED, SIDES, Patch, Side
from engine.coach import TurnReview, accuracy, key_moments
from matches import service
from matches.coach import words
from matches.coach.models import Review
from matches.coach.runner import read
from matches.core.models import Match, Seat
from matches.core.refusals import RefusedError, explained
from matches.core.setup import MatchSetup
from matches.indexing import unindexed
from matches.limits import limit_bot_matches
from matches.replay.graphs import line_graph
from matches.screen.names import choice_name, seat_name

MOST_WAITING = 50


@require_http_methods(["GET", "HEAD", "POST"])
@unindexed
def summary(request: HttpRequest, code: str) -> HttpResponse:
    """A POST asks for the review if there is none yet. Both answer with its progress or its findings."""
    match = _finished(code)
    review = Review.objects.filter(match=match).first()
    if review is None and request.method == "POST":
        limit_rate(request, "review", per_address=60, per_player=6)
        if Review.objects.filter(status=Review.Status.WAITING).count() >= MOST_WAITING:
            return render(request, "429.html", status=429)
        review = Review.objects.get_or_create(match=match)[0]
    side = _side(request, match)
    context: dict[str, object] = {"match": match, "review": review, "side": side}
    if review and review.turns:
        setup = MatchSetup.of(match)
        context |= _findings(setup.readable_patch, read(bytes(review.turns)), setup.seats, side)
    return render(request, "replay/coach_summary.html", context)


@require_safe
@unindexed
def turn(request: HttpRequest, code: str, number: int) -> HttpResponse:
    match = _finished(code)
    side = _side(request, match)
    review = get_object_or_404(Review, match=match, status=Review.Status.READY)
    found = next((each for each in read(bytes(review.turns or b"")) if each.turn == number), None)
    context: dict[str, object] = {"match": match, "side": side, "found": found}
    if found:
        setup, whole = MatchSetup.of(match), "whole" in request.GET
        patch, seats = setup.readable_patch, setup.seats
        champions = {each: seats[each].champion for each in SIDES}
        verdicts = [
            {
                "name": seat_name(seats[each]),
                "kind": found.side(each).verdict,
                "label": words.VERDICTS[found.side(each).verdict],
                "text": " ".join(
                    words.Coach(get_language(), patch, champions[each], champions[OPPONENT[each]]).verdict(
                        found, each
                    )
                ),
            }
            for each in (side, OPPONENT[side])
        ]
        context |= {"whole": whole, "verdicts": verdicts}
    return render(request, "replay/coach_turn.html", context)


@require_POST
def try_again(request: HttpRequest, code: str, number: int) -> HttpResponse:
    match, player = _finished(code), ensure_player(request)
    limit_bot_matches(request)
    side = _side(request, match)
    with explained(request):
        # A finished review has shown that today's rules follow the match.
        if not Review.objects.filter(match=match, status=Review.Status.READY).exists():
            raise RefusedError("old_rules")
        return redirect(service.start_practice(player=player, source=match, turn=number, side=side))
    return redirect("review", code)


def _findings(
    patch: Patch | None, turns: list[TurnReview], seats: dict[Side, Seat], side: Side
) -> dict[str, object]:
    def own(blue_chance: int) -> int:
        return blue_chance if side == BLUE else 100 - blue_chance

    players = []
    for each in (side, OPPONENT[side]):
        counts = Counter[str](review.side(each).verdict for review in turns)
        counts["gamble"] += counts["lucky"]
        tally = [
            (kind, words.VERDICTS[kind], counts[kind])
            for kind in ("good_read", "outread", "gamble", "mistake")
        ]
        players.append({"name": seat_name(seats[each]), "accuracy": accuracy(turns, each), "tally": tally})
    moments = [
        {
            "turn": moment.turn,
            "before": own(moment.before),
            "after": own(moment.after),
            "mine": choice_name(patch, seats[side].champion, moment.side(side).choice),
            "theirs": choice_name(patch, seats[OPPONENT[side]].champion, moment.side(side).reply),
            "kind": moment.side(side).verdict,
            "label": words.VERDICTS[moment.side(side).verdict],
        }
        for moment in key_moments(turns, side)
    ]
    chances = [own(turns[0].before), *(own(review.after) for review in turns)]
    first = turns[0].turn - 1
    graph = line_graph({"me": list(enumerate(chances, first))}, label=gettext("Chance of winning"), top=100)
    return {"graph": graph, "players": players, "moments": moments, "chances": chances, "first": first}


def _finished(code: str) -> Match:
    """The coach judges by the chance of winning, which is not what a stage is played for."""
    reviewable = Match.objects.defer("play").filter(status=Match.Status.FINISHED, attempt=None)
    match = get_object_or_404(reviewable, code=code)
    if match.turns_played <= match.first_turn:
        raise Http404
    return match


def _side(request: HttpRequest, match: Match) -> Side:
    """The side that is asked for, or else the viewer's own."""
    asked = request.GET.get("as")
    if asked not in SIDES and request.user.pk:
        asked = match.seats.filter(player=request.user.pk).values_list("side", flat=True).first()
    return RED if asked == RED else BLUE
