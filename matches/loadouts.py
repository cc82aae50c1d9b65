"""A player's loadout, carried from one match to the next."""

from django.http import HttpRequest

from accounts.guests import current_guest
from engine import Loadout

_LAST_LOADOUT = "loadout"
_LAST_BUILD = "build"


def remember_loadout(request: HttpRequest, loadout: Loadout) -> None:
    # Writing renews the session too, which alone identifies a guest.
    if loadout != last_loadout(request) or current_guest(request):
        request.session[_LAST_LOADOUT] = [loadout.champion, loadout.spells, loadout.starter]
        request.session[_LAST_BUILD] = [loadout.build, loadout.items, loadout.skills]


def last_loadout(request: HttpRequest, *, trying: str | None = None) -> Loadout:
    """A champion that the player is `trying` replaces the last one, and inherits only the spells."""
    champion, spells, starter = request.session.get(_LAST_LOADOUT, (None, (), None))
    if trying and trying != champion:
        return Loadout(trying, tuple(spells))
    build, items, skills = request.session.get(_LAST_BUILD, (None, None, {}))
    own = None if items is None else tuple(items)
    return Loadout(champion, tuple(spells), starter=starter, build=build, items=own, skills=skills)
