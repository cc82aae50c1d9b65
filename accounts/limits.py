"""Rate limits for the site's own actions. Those of sign-in and sign-up are allauth's, in the settings."""

import time

from allauth.account.adapter import get_adapter
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.shortcuts import render

WINDOW_SECONDS = 60


def limit_rate(request: HttpRequest, action: str, *, per_address: int, per_player: int | None = None) -> None:
    """Count one `action`, and end the view with the 429 page if it is one too many this minute.

    A PC bang puts a hundred people behind one address, so keep `per_address` in the hundreds.
    """
    # The player goes first, so that one who is refused does not use up their neighbours' share.
    if per_player is not None and request.user.is_authenticated:
        _count(request, f"{action}:player:{request.user.pk}", per_player)
    _count(request, f"{action}:address:{get_adapter().get_client_ip(request)}", per_address)


def _count(request: HttpRequest, counter: str, allowed: int) -> None:
    key = f"rate:{counter}:{int(time.time() // WINDOW_SECONDS)}"
    cache.add(key, 0, timeout=2 * WINDOW_SECONDS)
    if cache.incr(key) > allowed * settings.RATE_LIMIT_SCALE:
        raise ImmediateHttpResponse(render(request, "429.html", status=429))
