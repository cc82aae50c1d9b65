"""The lobby and the queue's waiting page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import current_member, ensure_player
from accounts.limits import limit_rate
from matches import service
from matches.core.patches import current_patch
from matches.lobby import pairing, tickets
from matches.lobby.forms import QueueForm
from matches.lobby.listing import Listing, banner
from matches.lobby.search import Progress, progress_of, search_fragment
from matches.lobby.whereabouts import Place

_LAST_TERMS = "queue_terms"


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    initial = dict(request.session.get(_LAST_TERMS, {}))
    form = QueueForm(current_patch(), initial=initial, is_member=bool(current_member(request)))
    return _lobby_page(request, form)


@require_POST
def join_queue(request: HttpRequest) -> HttpResponse:
    form = QueueForm(current_patch(), request.POST, is_member=bool(current_member(request)))
    if not form.is_valid():
        return _lobby_page(request, form)
    player = ensure_player(request)
    limit_rate(request, "join_queue", per_address=600, per_player=20)
    terms = request.session[_LAST_TERMS] = form.cleaned_data
    ticket = tickets.join(player=player, game_format=terms["format"], rated=terms["mode"] == "rated")
    return redirect((ticket and pairing.pair_newcomer(ticket)) or "queue")


@require_safe
@never_cache
def waiting_page(request: HttpRequest) -> HttpResponse:
    progress = _progress(request)
    if isinstance(progress, Place):
        return redirect(progress.path)
    if progress is None:
        messages.info(request, gettext("You are no longer in the queue"))
        return redirect("lobby")
    return render(request, "lobby/queue.html", {"search": progress, "fragment": search_fragment(progress)})


@require_POST
def leave_queue(request: HttpRequest) -> HttpResponse:
    if request.user.pk:
        tickets.withdraw(request.user.pk)
    if isinstance(place := _progress(request), Place):
        messages.info(request, gettext("An opponent had just been found."))
        return redirect(place.path)
    return redirect("bot_loadout" if "bot" in request.POST else "lobby")


def _lobby_page(request: HttpRequest, form: QueueForm) -> HttpResponse:
    match, listing = service.live_match(request.user.pk), Listing()
    parts = listing.parts(listing.hidden_from(request.user.pk))
    parts["banner"] = banner(get_language(), Place.of(match) if match else None)
    return render(request, "lobby/lobby.html", {"form": form, "parts": parts})


def _progress(request: HttpRequest) -> Progress:
    return progress_of([request.user.pk]).get(request.user.pk) if request.user.pk else None
