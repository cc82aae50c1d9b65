from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from django.http import HttpResponse

_Arguments = ParamSpec("_Arguments")


def unindexed(view: Callable[_Arguments, HttpResponse]) -> Callable[_Arguments, HttpResponse]:
    """Keep search engines away from a match's fragments and files, which have no <head> to say so."""

    @wraps(view)
    def marked(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> HttpResponse:
        response = view(*args, **kwargs)
        response["X-Robots-Tag"] = "noindex"
        return response

    return marked
