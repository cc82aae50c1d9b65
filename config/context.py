from django.core.exceptions import DisallowedHost
from django.http import HttpRequest


def origin(request: HttpRequest) -> dict[str, str]:
    """For the absolute addresses that link previews need."""
    try:
        return {"origin": f"{request.scheme}://{request.get_host()}"}
    except DisallowedHost:  # The error page about that is being rendered.
        return {}
