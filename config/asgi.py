"""The ASGI application: pages through Django, sockets through Channels."""

import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

# These import models, which needs the set-up above.
from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.security.websocket import WebsocketDenier  # noqa: E402
from django.core.signals import request_finished  # noqa: E402
from django.db import connections  # noqa: E402
from django.dispatch import receiver  # noqa: E402
from django.urls import re_path  # noqa: E402

from config.origins import same_origin_only  # noqa: E402
from matches.live import pulse  # noqa: E402
from matches.routing import websocket_urlpatterns  # noqa: E402


@receiver(request_finished)
def close_request_connections(**_kwargs: object) -> None:
    """Each HTTP request has a thread of its own, whose connection nobody could reuse."""
    connections.close_all()


sockets = URLRouter([*websocket_urlpatterns, re_path("", WebsocketDenier.as_asgi())])
router = ProtocolTypeRouter({"http": pages, "websocket": same_origin_only(AuthMiddlewareStack(sockets))})


async def application(scope: dict[str, object], receive: object, send: object) -> None:
    pulse.start()
    await router(scope, receive, send)
