"""What all of the site's sockets share."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from typing import Any

from allauth.account.adapter import get_adapter
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.utils import translation

from accounts.models import User
from matches.core.refusals import RefusedError
from matches.core.topics import player_topic
from matches.play import messages
from matches.play.allowance import Allowance
from matches.play.messages import Message
from matches.runtime import bus, database, db_clock, sql
from matches.screen import notice
from matches.screen.preview import CLOSED

# The page reloads itself on this one.
SIGNED_OUT = 4401
BANNED = 4403
NOT_FOUND = 4404
TOO_FAST = 4429

# Open at once on one process. A page has up to three, and an address has room for a hundred people.
SOCKETS_PER_PLAYER = 40
SOCKETS_PER_ADDRESS = 1000
_CLOSED_PROPERLY = (1000, 1001, 1005)
_BURST = 60
_PER_SECOND = 20
_REFUSALS_BEFORE_CLOSING = 300
_PREVIEW_COST = 0.5

open_sockets: set["SiteConsumer"] = set()
_sockets_by_owner: Counter[int | str] = Counter()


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
            sessions, {each.session for each in credentials}, sql.stored_time(db_clock.now())
        )
    }
    passwords = dict(sql.among(users, {each.user_id for each in credentials}))
    return {
        each for each in credentials if each.session in keys and passwords.get(each.user_id) == each.password
    }


class SiteConsumer(AsyncWebsocketConsumer):
    """A subclass defines `opened`, and as it needs `obey`, `preview`, `changed` and `pong`."""

    credentials: Credentials | None = None
    _topics: tuple[str, ...] = ()
    _owners: tuple[int | str, ...] = ()
    _close_code = 0
    _last_obeyed: Message | None = None

    @property
    def match_code(self) -> str:
        """For logs. Empty in the lobby and the queue."""
        return str(self.scope["url_route"]["kwargs"].get("code", ""))

    async def opened(self) -> None:
        raise NotImplementedError

    async def obey(self, message: Message) -> None:
        raise RefusedError("illegal")

    async def took(self, text: str) -> bool:
        """For a socket with messages of its own: whether `text` was one, and has been answered."""
        return False

    def preview(self, turn: int, choice: str) -> str:
        raise RefusedError("illegal")

    async def changed(self) -> None:
        """Something was announced on a topic that this socket listens to, or on its player's."""

    def closed(self, *, properly: bool) -> None:
        """Whether the page closed it, rather than the network or the server."""

    def pong(self) -> str:
        return ""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:  # noqa: ANN401
        # Channels would make a task for every message, and visit its database thread before each.
        # A socket has no channel of its own on the layer: see `bus`.
        self.scope, self.base_send = scope, send
        self._messages, self._previews = Allowance(_PER_SECOND, _BURST), Allowance(_PER_SECOND, _BURST)
        try:
            # In a task of its own, or every message would wake each layer of middleware in turn.
            await asyncio.create_task(self._handle_messages(receive))
        finally:
            # Not in `disconnect`, which an exception skips.
            open_sockets.discard(self)
            for topic in self._topics:
                bus.unsubscribe(topic, self)
            _sockets_by_owner.subtract(self._owners)
            for owner in self._owners:
                if not _sockets_by_owner[owner]:
                    del _sockets_by_owner[owner]
            self.closed(properly=self._close_code in _CLOSED_PROPERLY)

    async def _handle_messages(self, receive: Any) -> None:  # noqa: ANN401
        with suppress(StopConsumer):
            while True:
                message = await receive()
                await getattr(self, get_handler_name(message))(message)

    async def disconnect(self, code: int) -> None:
        self._close_code = code

    async def connect(self) -> None:
        await self.accept()  # type: ignore[no-untyped-call]
        request = ASGIRequest(self.scope | {"method": "GET"}, BytesIO())
        self.language = translation.get_language_from_request(request)
        user = self.scope["user"]
        self.user_id: int | None = user.pk
        if not self.admit(get_adapter().get_client_ip(request)):
            await self.refuse(RefusedError("crowded"))
            await self.hang_up(TOO_FAST)
            return
        open_sockets.add(self)
        if self.user_id:
            self.credentials = Credentials(self.scope["session"].session_key, self.user_id, user.password)
            self.listen(player_topic(self.user_id))
        await self.opened()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self not in open_sockets:
            return None
        if min(self._messages.left, self._previews.left) < -_REFUSALS_BEFORE_CLOSING:
            return await self.hang_up(TOO_FAST)
        message = None
        try:
            if not self._messages.spend():
                raise RefusedError("too_fast")
            if await self.took(text_data or ""):
                return None
            message = messages.parse(text_data)
            if message.preview:
                # Previews have an allowance of their own, so that fast hovering never costs a choice.
                self.refund_message()
                is_allowed = self._previews.spend(_PREVIEW_COST)
                return await self.say(self.preview(message.turn, message.preview) if is_allowed else CLOSED)
            if message.do == "ping":
                return await self.say(f"<!--pong-->{self.pong()}")
            await self.obey(message)
            self._last_obeyed = message
        except RefusedError as refusal:
            # Pressing twice does it once, and is no failure to show.
            is_repeat = refusal.reason == "repeated" or (message is not None and message == self._last_obeyed)
            await self.refuse(refusal, hidden=is_repeat)

    async def hear(self, topic: str, news: object) -> None:
        if self not in open_sockets:
            return
        own = self.credentials
        if (
            own
            and topic == player_topic(own.user_id)
            and not await database.read(partial(still_valid, [own]))
        ):
            await self.close_unauthorised()
        else:
            await self.changed()

    def listen(self, topic: str) -> None:
        self._topics += (topic,)
        bus.subscribe(topic, self)

    async def say(self, html: str) -> None:
        await self.send(html)  # type: ignore[no-untyped-call]

    async def refuse(self, refusal: RefusedError, *, hidden: bool = False) -> None:
        with translation.override(self.language):
            html = notice(refusal, hidden=hidden)
        await self.say(html)

    async def close_unauthorised(self) -> None:
        """Close this socket, whose credentials no longer hold."""
        banned = await User.objects.filter(pk=self.user_id or 0, is_active=False).aexists()
        await self.hang_up(BANNED if banned else SIGNED_OUT)

    async def hang_up(self, code: int) -> None:
        open_sockets.discard(self)
        await self.close(code)  # type: ignore[no-untyped-call]

    def refund_message(self) -> None:
        self._messages.left += 1

    def admit(self, address: str) -> bool:
        limits: dict[int | str, int] = {address: SOCKETS_PER_ADDRESS * settings.RATE_LIMIT_SCALE}
        if self.user_id:
            limits[self.user_id] = SOCKETS_PER_PLAYER
        if any(_sockets_by_owner[owner] >= limit for owner, limit in limits.items()):
            return False
        self._owners = tuple(limits)
        _sockets_by_owner.update(self._owners)
        return True


class MatchWatcher(SiteConsumer):
    """A socket that follows one match, and has shown it up to `revision`."""

    match_id = 0
    revision = 0
