from django.urls import path

from matches.live.consumer import MatchConsumer

websocket_urlpatterns = [path("ws/m/<slug:code>/", MatchConsumer.as_asgi())]  # type: ignore[no-untyped-call]
