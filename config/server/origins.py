"""Refuses sockets that another site's page opens with our player's cookies."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlsplit

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.utils.http import is_same_domain

from matches.runtime.logs import warn_rarely

logger = logging.getLogger(__name__)

_FOREIGN = (
    "Refused a socket from a page at %r to the host %r. If that page is this site's, make the proxy "
    "pass on the Host header, and check ALLOWED_HOSTS."
)

Application = Callable[..., Awaitable[None]]


def same_origin_only(application: Application) -> Application:
    """Unlike Channels' own validator, this tells the ports of one host apart."""
    deny: Application = WebsocketDenier.as_asgi()

    async def checked(scope: dict[str, Any], receive: object, send: object) -> None:
        headers = dict(scope["headers"])
        origin, host = (headers.get(name, b"").decode("latin-1").lower() for name in (b"origin", b"host"))
        if is_our_origin(origin, host):
            await application(scope, receive, send)
        else:
            warn_rarely(logger, _FOREIGN, origin, host)
            await deny(scope, receive, send)

    return checked


def is_our_origin(origin: str, host: str) -> bool:
    if origin in {f"http://{host}", f"https://{host}"}:
        domain, _port = split_domain_port(host)
        if validate_host(domain, settings.ALLOWED_HOSTS):
            return True
    scheme, _, address = origin.partition("://")
    return any(
        scheme == trusted.scheme and is_same_domain(address, trusted.netloc.lstrip("*"))
        for trusted in map(urlsplit, settings.CSRF_TRUSTED_ORIGINS)
    )
