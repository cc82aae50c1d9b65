from typing import Any

from django.urls import path

from matches.debug.socket import MatchSocket
from matches.lobby.lobby_socket import LobbyConsumer
from matches.lobby.queue_socket import QueueConsumer
from matches.lobby.room_socket import RoomConsumer

_CONSUMERS: dict[str, Any] = {
    "ws/m/<slug:code>/": MatchSocket,
    "ws/room/<slug:code>/": RoomConsumer,
    "ws/lobby/": LobbyConsumer,
    "ws/queue/": QueueConsumer,
}

websocket_urlpatterns = [path(route, consumer.as_asgi()) for route, consumer in _CONSUMERS.items()]
