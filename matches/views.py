from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import ensure_player
from engine import OPPONENT
from engine.bots import DIFFICULTIES
from matches.core import clock, records
from matches.core import state as states
from matches.core.models import Match
from matches.core.parties import way_back
from matches.core.patches import current_patch
from matches.core.setup import MatchSetup, match_or_404
from matches.forms import BotMatchForm, LoadoutForm
from matches.indexing import unindexed
from matches.limits import limit_bot_matches
from matches.loadouts import last_loadout, remember_loadout
from matches.lobby.rooms import room_page
from matches.screen import Screen
from matches.screen.emotes import EMOTES
from matches.screen.end import decode_final_state
from matches.screen.fight import words_of_fight
from matches.screen.names import seat_title
from matches.screen.stage import next_steps_of, words_of

_LAST_TERMS = "bot_loadout"


@require_http_methods(["GET", "HEAD", "POST"])
def bot_loadout(request: HttpRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    terms = dict(request.session.get(_LAST_TERMS, {}))
    if (difficulty := request.GET.get("bot")) in DIFFICULTIES:  # From the front page.
        terms |= {"bot": difficulty, "rival": ""}
    last = last_loadout(request, trying=request.GET.get("champion"))  # From a champion's page.
    form = BotMatchForm(current_patch(), data, initial=terms, last=last)
    if not form.is_valid():
        return render(request, "matches/loadout.html", {"form": form})
    player = ensure_player(request)
    limit_bot_matches(request)
    chosen = form.cleaned_data
    request.session[_LAST_TERMS] = {name: chosen[name] for name in ("format", "bot", "bot_champion", "rival")}
    remember_loadout(request, form.loadout)
    return redirect(form.start(player))


@require_safe
@never_cache
@unindexed
def check_build(request: HttpRequest) -> HttpResponse:
    """What is wrong with the build that a page is putting together. It stores nothing."""
    form = LoadoutForm(current_patch(), request.GET, game_format=request.GET.get("format"))
    return JsonResponse({field: list(form[field].errors) for field in ("items", "skills")})


@require_safe
@never_cache
def match_page(request: HttpRequest, code: str) -> HttpResponse:
    setup = MatchSetup.of(match := match_or_404(code, with_play=True))
    if match.play is None:
        return room_page(request, setup)
    if setup.would_spoil(request.user):
        messages.info(request, gettext("Only its player can open an attempt at a puzzle."))
        return redirect("daily")
    side, finished = setup.side_of(request.user.pk), match.status == Match.Status.FINISHED
    party = way_back(match, request.user.pk, request.COOKIES)
    screen = Screen(setup, side, get_language(), party)
    play = decode_final_state(match.play) if finished else states.decode(match.play)
    if (
        play.rematch
        and not Match.objects.filter(Q(play__isnull=False) | Q(finished_at=None), code=play.rematch).exists()
    ):
        play.rematch = ""  # Its room closed before it began.
    if play.stage_state:
        screen.next_steps = next_steps_of(match.pk)
    among_people = bool(side and play.turn_seconds)
    live = not finished or (bool(play.turn_seconds) and match.offers_rematch and play.rematch is None)
    stored = list(records.read(match.pk)) if finished else []
    log = screen.past_log(stored, finished=True) if finished else ""
    if isinstance(play, states.MatchState):
        open_turn, parts = play.open_turn, screen.page(play)
    else:
        open_turn, parts = stored[-1].frame.turn + 1, screen.final_page(play, stored)
    context = {
        "live": live,
        "forfeit_seconds": among_people and not finished and clock.GONE_SECONDS,
        "emotes": EMOTES if live and among_people else None,
        "match": match,
        "party": party,
        "play": play,
        "seat": side and setup.seats[side],
        "seats": setup.seats.values(),
        "opponent": setup.seats[OPPONENT[screen.left]],
        "names": [seat_title(setup.seats[each]) for each in (screen.left, OPPONENT[screen.left])],
        "score": [setup.seats[each].series_wins for each in (screen.left, OPPONENT[screen.left])],
        "open_turn": open_turn,
        "log": log,
        "parts": parts,
        "stage": play.stage_state and words_of(play.stage_state),
        "fight": words_of_fight(setup, play.fight),
        "next_steps": screen.next_steps,
    }
    return render(request, "matches/match.html", context)


@require_safe
@never_cache
@unindexed
def match_log(request: HttpRequest, code: str, last: int) -> HttpResponse:
    setup = MatchSetup.of(
        match := get_object_or_404(Match.objects.defer("play"), code=code, play__isnull=False)
    )
    if setup.would_spoil(request.user):
        raise Http404
    screen = Screen(setup, setup.side_of(request.user.pk), get_language())
    stored = list(records.read(match.pk, last=min(last, match.turns_played)))
    return HttpResponse(screen.past_log(stored, finished=match.status == Match.Status.FINISHED))
