"""What all of the site's sockets share."""

import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import HttpRequest
from django.utils import timezone, translation

from accounts import sql
from accounts.models import User
from matches.live import hub, messages
from matches.live.hub import Nudge
from matches.live.messages import Message
from matches.refusals import RefusedError
from matches.screen import notice

# The page reloads itself on this one.
SIGNED_OUT = 4401
BANNED = 4403
NOT_FOUND = 4404
TOO_FAST = 4429

_BURST = 60
_PER_SECOND = 20
_REFUSALS_BEFORE_CLOSING = 300

open_sockets: set["SiteConsumer"] = set()


@dataclass(frozen=True)
class Credentials:
    """What a socket was let in with. A changed password ends a session, as signing out and a ban do."""

    session: str
    user_id: int
    password: str


def still_valid(credentials: list[Credentials]) -> set[Credentials]:
    sessions = "SELECT session_key FROM django_session WHERE expire_date > %s AND session_key IN"
    users = "SELECT id, password FROM accounts_user WHERE is_active AND id IN"
    keys = {
        key
        for (key,) in sql.among(
            sessions, {each.session for each in credentials}, sql.stored_time(timezone.now())
        )
    }
    passwords = dict(sql.among(users, {each.user_id for each in credentials}))
    return {
        each for each in credentials if each.session in keys and passwords.get(each.user_id) == each.password
    }


class SiteConsumer(AsyncWebsocketConsumer):
    """A subclass defines `opened`, and as it needs `obey`, `changed` and `pong`."""

    credentials: Credentials | None = None
    _topics: tuple[str, ...] = ()
    _allowance = float(_BURST)
    _counted_at = 0.0

    @property
    def match_code(self) -> str:
        """For logs. Empty in the lobby and the queue."""
        return str(self.scope["url_route"]["kwargs"].get("code", ""))

    async def opened(self) -> None:
        raise NotImplementedError

    async def obey(self, message: Message) -> None:
        raise RefusedError("illegal")

    async def changed(self, nudge: Nudge) -> None:
        """Something was announced on a topic that this socket listens to, or on its player's."""

    def pong(self) -> str:
        return ""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:  # noqa: ANN401
        # Channels would make a task for every message, and visit its database thread before each.
        # A socket has no channel of its own on the layer: see `hub`.
        self.scope, self.base_send = scope, send
        try:
            with suppress(StopConsumer):
                while True:
                    message = await receive()
                    await getattr(self, get_handler_name(message))(message)
        finally:
            # Not in `disconnect`, which an exception skips.
            open_sockets.discard(self)
            for topic in self._topics:
                hub.unsubscribe(topic, self)

    async def connect(self) -> None:
        await self.accept()  # type: ignore[no-untyped-call]
        self.language = self._browser_language()
        open_sockets.add(self)
        user = self.scope["user"]
        self.user_id: int | None = user.pk
        if self.user_id:
            self.credentials = Credentials(self.scope["session"].session_key, self.user_id, user.password)
            self.listen(hub.player_topic(self.user_id))
            self.listen(hub.session_topic(self.credentials.session))
        await self.opened()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self not in open_sockets:
            return None
        try:
            if not self._within_rate():
                if self._allowance < -_REFUSALS_BEFORE_CLOSING:
                    return await self.hang_up(TOO_FAST)
                raise RefusedError("too_fast")
            message = messages.parse(text_data)
            await (self.say(f"<!--pong-->{self.pong()}") if message.do == "ping" else self.obey(message))
        except RefusedError as refusal:
            await self.refuse(refusal)

    async def hear(self, nudge: Nudge) -> None:
        if self not in open_sockets:
            return
        own = self.credentials
        about_him = own and nudge.topic in {hub.player_topic(own.user_id), hub.session_topic(own.session)}
        if own and about_him and not await database_sync_to_async(still_valid)([own]):
            await self.turn_out()
        else:
            await self.changed(nudge)

    def listen(self, topic: str) -> None:
        self._topics += (topic,)
        hub.subscribe(topic, self)

    async def say(self, html: str) -> None:
        await self.send(html)  # type: ignore[no-untyped-call]

    async def refuse(self, refusal: RefusedError) -> None:
        with translation.override(self.language):
            html = notice(refusal)
        await self.say(html)

    async def turn_out(self) -> None:
        """His credentials no longer hold."""
        banned = await User.objects.filter(pk=self.user_id or 0, is_active=False).aexists()
        await self.hang_up(BANNED if banned else SIGNED_OUT)

    async def hang_up(self, code: int) -> None:
        open_sockets.discard(self)
        await self.close(code)  # type: ignore[no-untyped-call]

    def refund_message(self) -> None:
        self._allowance += 1

    def _within_rate(self) -> bool:
        now = time.monotonic()
        self._allowance = min(self._allowance + (now - self._counted_at) * _PER_SECOND, _BURST) - 1
        self._counted_at = now
        return self._allowance >= 0

    def _browser_language(self) -> str:
        request = HttpRequest()
        request.COOKIES = self.scope["cookies"]
        accepted = dict(self.scope["headers"]).get(b"accept-language", b"")
        request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
        return translation.get_language_from_request(request)


class MatchWatcher(SiteConsumer):
    """A socket that follows one match, and has shown it up to `revision`."""

    match_id = 0
    revision = 0
