"""The switches of the settings panel."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.guests import ensure_player
from accounts.limits import limit_rate
from accounts.models import PREFERENCES

SWITCH_STATES = {"on": True, "off": False}
WORDING = {
    "sound": (_("Sound"), _("Play sounds for the fight, and when a match begins.")),
    "motion": (_("Motion"), _("Animate each turn on the map.")),
    "hints": (_("Hints"), _("Preview how a choice ends against each reply.")),
    "emotes": (_("Emotes"), _("Show your opponent's emotes and calls.")),
    "private_matches": (
        _("Private matches"),
        _("Hide all your matches from the lobby and profiles. They stay hidden if you turn this off."),
    ),
}


@require_POST
def save_preferences(request: HttpRequest) -> HttpResponse:
    """Changes only the switches that are sent, so that a stale tab undoes nothing."""
    sent = {
        name: SWITCH_STATES.get(request.POST.get(name, "")) for name in PREFERENCES if name in request.POST
    }
    if not sent or None in sent.values():
        return HttpResponseBadRequest()
    limit_rate(request, "save_preferences", per_address=1200, per_player=60)
    player = ensure_player(request)
    for name, state in sent.items():
        setattr(player, name, state)
    with transaction.atomic():  # Saving may also hide matches.
        player.save(update_fields=list(sent))
    return HttpResponse(status=204)
