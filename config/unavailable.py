"""What a visitor gets while the database is down, locked, on a full disk or damaged."""

import sys
from collections.abc import Callable
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.log import log_response
from django.views import defaults

from matches.core.compression import DamagedError
from matches.runtime.database import UNAVAILABLE

# A visitor can press again. Moves have their own connection, which waits as long as the settings say.
LOCK_WAIT_MS = 5000
RETRY_SECONDS = 10
_WORDS_OF_CAUSES = {
    "disk": ("disk", "No space", "readonly", "read-only"),
    "locked": ("locked", "deadlock", "lock timeout"),
}
_HAS_COMMITTED = "iblol.has_committed"


class UnavailableMiddleware:
    """Shortens a request's wait for SQLite's lock, and notes whether the request has saved anything."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        def watch(execute: Callable[..., object], sql: str, *rest: Any) -> object:
            if connection.vendor == "sqlite":
                connection.connection.execute(f"PRAGMA busy_timeout={LOCK_WAIT_MS}")
            result = execute(sql, *rest)
            if sql.startswith(("INSERT", "UPDATE", "DELETE")):
                connection.on_commit(lambda: request.META.update({_HAS_COMMITTED: True}))
            return result

        with connection.execute_wrapper(watch):
            return self.get_response(request)


def cause_of(error: BaseException) -> str:
    causes = (cause for cause, words in _WORDS_OF_CAUSES.items() if any(word in str(error) for word in words))
    return next(causes, "down")


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), DamagedError):
        return HttpResponse(render_to_string("site/damaged.html"), status=500)
    return unavailable_page(request, sys.exception()) or defaults.server_error(request)


def outage_in(error: BaseException | None) -> BaseException | None:
    """Return None if the database is not to blame. Sessions raise errors of their own in place of its."""
    while error and not isinstance(error, UNAVAILABLE):
        error = error.__context__
    # SQLite reports a wrong statement, such as one on a missing table, by the same class as an outage.
    if error is None or getattr(error.__cause__, "sqlite_errorname", "") == "SQLITE_ERROR":
        return None
    return error


def unavailable_page(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    if not (error := outage_in(error)):
        return None
    back = request.headers.get("Referer", "")
    context = {
        "cause": cause_of(error),
        "has_committed": _HAS_COMMITTED in request.META,
        "back": back if url_has_allowed_host_and_scheme(back, request.get_host()) else "",
    }
    # The page is made without the request, whose user is in the database.
    response = HttpResponse(
        render_to_string("503.html", context), status=503, headers={"Retry-After": RETRY_SECONDS}
    )
    log_response("Cannot use the database for %s: %s", request.path, str(error), response=response)
    return response
