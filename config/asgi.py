"""The ASGI application: pages through Django, sockets through Channels."""

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# These import models, which needs the set-up above.
from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.security.websocket import WebsocketDenier  # noqa: E402
from django.urls import re_path  # noqa: E402

from config.server.api_handler import ApiHandler, is_for_api  # noqa: E402
from config.server.handler import PageHandler, with_static_files  # noqa: E402
from config.server.health import Health  # noqa: E402
from config.server.logs import naming_matches  # noqa: E402
from config.server.origins import same_origin_only  # noqa: E402
from matches import periodic  # noqa: E402
from matches.api.playing.socket import BotSocket  # noqa: E402
from matches.routing import websocket_urlpatterns  # noqa: E402

pages, api = with_static_files(PageHandler()), ApiHandler()


async def http(scope: Any, receive: Any, send: Any) -> None:  # noqa: ANN401
    await (api if is_for_api(scope["path"]) else pages)(scope, receive, send)


sockets = URLRouter([*websocket_urlpatterns, re_path("", WebsocketDenier.as_asgi())])


@same_origin_only
async def page_sockets(scope: dict[str, Any], receive: Any, send: Any) -> None:  # noqa: ANN401
    # No socket changes its session, so it goes round the `send` that looks for changes before every message.
    await AuthMiddlewareStack(lambda known, *_: sockets(known, receive, send))(scope, receive, send)


async def websocket(scope: dict[str, Any], receive: object, send: object) -> None:
    """A bot's socket reads no cookie, so it need not come from this site's pages."""
    await (api.socket if scope["path"] == BotSocket.path else page_sockets)(scope, receive, send)


router = ProtocolTypeRouter({"http": http, "websocket": websocket})
site = Health(naming_matches(router))


async def application(scope: dict[str, object], receive: object, send: object) -> None:
    periodic.start()
    await site(scope, receive, send)
