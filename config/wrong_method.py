"""What a request gets at an address that does not take its method."""

from collections.abc import Callable
from pathlib import PurePosixPath

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.urls import is_valid_path, reverse
from django.utils.encoding import escape_uri_path

# The forms that are not on the page above their own address.
_PAGES_OF_FORMS = {"join_queue": "lobby", "leave_queue": "lobby", "try_again": "review"}


class WrongMethodMiddleware:
    """A form with errors is shown at the address that it was sent to. A browser that asks for that address
    again, after a change of language or as a restored tab, is led to the form's page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code != 405:
            return response
        if request.method == "GET" and "text/html" in request.headers.get("Accept", ""):
            return HttpResponseRedirect(_page_of_form(request))
        response.content = render_to_string("405.html", request=request)
        return response


def _page_of_form(request: HttpRequest) -> str:
    route = request.resolver_match
    assert route
    if page := _PAGES_OF_FORMS.get(route.url_name or ""):
        return reverse(page, args=[route.kwargs["code"]] if "code" in route.kwargs else [])
    above = (f"{parent}/" for parent in PurePosixPath(request.path).parents)
    return escape_uri_path(next(filter(is_valid_path, above), reverse("home")))
