import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

import engine
from accounts.limits import limit_rate
from engine import SIDES, BalanceError, RuleError
from matches.core import records
from matches.core import state as states
from matches.core.models import Match
from matches.core.setup import MatchSetup
from matches.debug.export import scenario_file
from matches.debug.panel import panel
from matches.replay.views import finished_setup

_OLD_RULES = (msgspec.DecodeError, BalanceError, RuleError)


@require_safe
@never_cache
def live_panel(request: HttpRequest, code: str) -> HttpResponse:
    _require_staff(request)
    setup = MatchSetup.of(get_object_or_404(Match, code=code, play__isnull=False))
    if setup.would_spoil(request.user):
        raise Http404
    assert setup.match.play
    side = setup.side_of(request.user.pk)
    try:
        play = states.decode(setup.match.play)
        view = engine.view(play.state.under(setup.patch), side)
    except _OLD_RULES:
        return render(request, "debug/panel.html")
    terms = play.stage_state.terms if play.stage_state else None
    return render(request, "debug/panel.html", panel(view, side, terms, is_over=play.ending is not None))


@require_safe
@never_cache
def replay_panel(request: HttpRequest, code: str) -> HttpResponse:
    _require_staff(request)
    setup = finished_setup(code)
    if (turn := _asked_turn(request, setup.match)) is None:
        raise Http404
    (record,) = records.read(setup.match.pk, turn, turn)
    side = next((each for each in SIDES if each == request.GET.get("as")), None)
    try:
        state = engine.load_state(bytes(record.state), setup.patch)
    except _OLD_RULES:
        return render(request, "debug/panel.html")
    shown = engine.view(state, side) if side and not state.outcome else state
    return render(request, "debug/panel.html", panel(shown, side, sees_all=side is None))


@require_safe
@never_cache
def scenario(request: HttpRequest, code: str) -> HttpResponse:
    if Match.objects.filter(code=code, status=Match.Status.PLAYING).exists():
        why = gettext("This match is still running. Its turns can be exported once it is over.")
        return _refuse(request, why, 409)
    setup = finished_setup(code)
    match = setup.match
    if (turn := _asked_turn(request, match)) is None:
        why = gettext("Choose a turn from %(first)s to %(last)s.")
        return _refuse(request, why % {"first": match.first_turn, "last": match.turns_played}, 400)
    limit_rate(request, "replay_scenario", per_address=200, per_player=100)
    try:
        file = scenario_file(setup, turn)
    except _OLD_RULES:
        why = gettext("Today's rules do not reproduce this turn. Attach the replay's JSON instead.")
        return _refuse(request, why, 409)
    disposition = content_disposition_header(True, f"ib-lol-talk-{match.code}-turn-{turn}.json")
    return HttpResponse(file, "application/json", headers={"Content-Disposition": disposition})


def _require_staff(request: HttpRequest) -> None:
    if not request.user.is_staff:
        raise Http404


def _asked_turn(request: HttpRequest, match: Match) -> int | None:
    try:
        turn = int(request.GET.get("turn", ""))
    except ValueError:
        return None
    return turn if match.first_turn <= turn <= match.turns_played else None


def _refuse(request: HttpRequest, why: str, status: int) -> HttpResponse:
    return render(request, "debug/refused.html", {"why": why}, status=status)
