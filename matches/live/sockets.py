"""What all of the site's sockets share."""

import time
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import HttpRequest
from django.utils.translation import get_language_from_request

_BURST = 60
_PER_SECOND = 20


class SiteConsumer(AsyncWebsocketConsumer):
    _allowance = float(_BURST)
    _counted_at = 0.0

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit the database thread, for every message, to close old connections.
        await getattr(self, get_handler_name(message))(message)

    async def welcome(self) -> None:
        await self.accept()  # type: ignore[no-untyped-call]

    async def say(self, html: str) -> None:
        await self.send(html)  # type: ignore[no-untyped-call]

    async def hang_up(self, code: int) -> None:
        await self.close(code)  # type: ignore[no-untyped-call]

    async def listen(self, group: str) -> None:
        await self.channel_layer.group_add(group, self.channel_name)
        self.groups.append(group)  # type: ignore[attr-defined]

    @property
    def user_id(self) -> int | None:
        user_id: int | None = self.scope["user"].pk
        return user_id

    def browser_language(self) -> str:
        request = HttpRequest()
        request.COOKIES = self.scope["cookies"]
        accepted = dict(self.scope["headers"]).get(b"accept-language", b"")
        request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
        return get_language_from_request(request)

    def within_rate(self) -> bool:
        now = time.monotonic()
        self._allowance = min(self._allowance + (now - self._counted_at) * _PER_SECOND, _BURST)
        self._counted_at = now
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return True

    def refund_message(self) -> None:
        self._allowance += 1
