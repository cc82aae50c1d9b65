"""A player's champion, spells and starting item, carried from one match to the next."""

from django.http import HttpRequest

from accounts.guests import current_guest
from engine import Loadout

_LAST_LOADOUT = "loadout"


def remember_loadout(request: HttpRequest, loadout: Loadout) -> None:
    # Writing renews the session too, which alone identifies a guest.
    if loadout != last_loadout(request) or current_guest(request):
        request.session[_LAST_LOADOUT] = [loadout.champion, loadout.spells, loadout.starter]


def last_loadout(request: HttpRequest, *, trying: str | None = None) -> Loadout:
    """A champion that the player is `trying` replaces the last one, and does not inherit that one's item."""
    champion, spells, starter = request.session.get(_LAST_LOADOUT, (None, (), None))
    if trying and trying != champion:
        champion, starter = trying, None
    return Loadout(champion, tuple(spells), starter=starter)
