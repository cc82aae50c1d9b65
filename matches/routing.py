from typing import Any

from django.urls import path

from matches.live.consumer import MatchConsumer
from matches.lobby.room_socket import RoomConsumer

_CONSUMERS: dict[str, Any] = {
    "ws/m/<slug:code>/": MatchConsumer,
    "ws/room/<slug:code>/": RoomConsumer,
}

websocket_urlpatterns = [path(route, consumer.as_asgi()) for route, consumer in _CONSUMERS.items()]
