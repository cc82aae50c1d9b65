"""An HTTP connection that bounds what a visitor can make the server hold, before Django sees any of it.

Daphne alone takes a body of any size, for any length of time, and has Twisted parse it on the event loop.
"""
# mypy: allow-untyped-calls

import asyncio
import logging
import re
from http import HTTPStatus
from importlib import import_module
from tempfile import SpooledTemporaryFile
from typing import Any
from urllib.parse import quote_from_bytes

from channels.auth import get_user
from daphne.http_protocol import WebRequest
from daphne.server import Server
from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.template.loader import render_to_string
from django.utils import translation
from twisted.web.http import HTTPChannel

from config.server import open_files
from config.server.api_handler import is_for_api, too_large
from matches.runtime import bus
from matches.runtime.logs import warn_rarely

logger = logging.getLogger(__name__)

MAX_BODY_BYTES = 64 * 1024
MAX_STAFF_BODY_BYTES = 20 * 1024 * 1024
_STAFF_UPLOAD_SECONDS = 600
# Closing on a client that is still sending would reset the connection, and lose the refusal.
_SECONDS_TO_READ_REFUSAL = 5
_SECONDS_TO_READ_ON = 60
_REQUEST_LINE = re.compile(rb"[A-Z]+ /[^ ]* HTTP/1\.[01]")

_FULL = (
    "Turning new connections away: this process is near its limit of %s open files. "
    "Raise the hard limit (ulimit -Hn, or LimitNOFILE for systemd), or add a process."
)
_UPGRADE_DROPPED = (
    "A WebSocket request came without its upgrade, so its player cannot play. Make the proxy use HTTP/1.1 "
    "and pass on the Upgrade and Connection headers."
)


class _UnparsedRequest(WebRequest):
    def __init__(self, *arguments: object) -> None:
        super().__init__(*arguments, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        # Twisted would open a file for any body of unknown length.
        self.content: Any = SpooledTemporaryFile(MAX_BODY_BYTES)  # noqa: SIM115

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:  # noqa: N802
        if length := self.content.tell():  # Django would read a chunked upload, which states none, as empty.
            self.requestHeaders.setRawHeaders("Content-Length", [str(length)])
        super().requestReceived(command, path, version)


class Connection(HTTPChannel):
    factory: Any
    requestFactory: Any  # noqa: N815
    transport: Any
    _path: Any

    _is_arriving = False
    _is_refused = False
    _allowed = MAX_BODY_BYTES
    _received = 0
    # Data that arrived while the sender was being looked up.
    _held: bytes | None = None

    def connectionMade(self) -> None:  # noqa: N802
        super().connectionMade()
        self.requestFactory, self._drained = _UnparsedRequest, asyncio.Event()
        self._drained.set()
        if not open_files.has_room_for(self.transport.fileno()):
            warn_rarely(logger, _FULL, open_files.limit())
            self.transport.abortConnection()

    def pauseProducing(self) -> None:  # noqa: N802
        super().pauseProducing()
        self._drained.clear()

    def resumeProducing(self) -> None:  # noqa: N802
        super().resumeProducing()
        self._drained.set()

    async def drain(self) -> None:
        """Wait until the client has taken what was written, and drop one that has stopped reading."""
        try:
            await asyncio.wait_for(self._drained.wait(), _SECONDS_TO_READ_ON)
        except TimeoutError:
            self.transport.abortConnection()

    def connectionLost(self, reason: Any) -> None:  # type: ignore[override]  # noqa: N802, ANN401
        super().connectionLost(reason)
        self._drained.set()

    def resetTimeout(self) -> None:  # noqa: N802
        """Twisted calls this for every packet. Timing from the first one ends a request that trickles in."""
        if not self._is_arriving and not self._handlingRequest:
            self._is_arriving = True
            super().resetTimeout()

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        if not self._is_refused:
            super().dataReceived(data)

    def lineReceived(self, line: bytes) -> None:  # noqa: N802
        """curl sends a Korean query as it was typed, which Twisted would answer with an empty 400."""
        if not line.isascii() and _REQUEST_LINE.fullmatch(line):
            line = quote_from_bytes(line, safe=bytes(range(128))).encode()
        super().lineReceived(line)

    def allHeadersReceived(self) -> None:  # noqa: N802
        super().allHeadersReceived()
        self._allowed, self._received = MAX_BODY_BYTES, 0
        if self.length:
            self.rawDataReceived(b"")

    def rawDataReceived(self, data: bytes) -> None:  # noqa: N802
        if self._is_refused:
            return
        if self._held is not None:
            self._held += data
        elif self._handlingRequest or (self.length or self._received + len(data)) <= self._allowed:
            self._received += len(data)
            super().rawDataReceived(data)
        elif self._allowed == MAX_BODY_BYTES:
            self._held = data
            self.transport.pauseProducing()
            bus.spawn(self._go_on_for_staff(self._as_django_request()))
        else:
            self._refuse_as_too_large()

    def allContentReceived(self) -> None:  # noqa: N802
        self._is_arriving, self.timeOut = False, self.factory.timeOut
        upgrade = self._header("Upgrade") and "upgrade" in self._header("Connection").lower()
        if self._header("Sec-WebSocket-Key") and not upgrade:
            warn_rarely(logger, _UPGRADE_DROPPED)
            self._refuse(HttpResponse(_UPGRADE_DROPPED, "text/plain", HTTPStatus.BAD_REQUEST))
        else:
            super().allContentReceived()

    async def _go_on_for_staff(self, request: HttpRequest) -> None:
        is_staff = await _is_from_staff(request)
        held, self._held = self._held or b"", None
        self.transport.resumeProducing()
        if not self.transport.connected:
            return
        if is_staff:
            self._allowed = MAX_STAFF_BODY_BYTES
            self.setTimeout(_STAFF_UPLOAD_SECONDS)
            self.rawDataReceived(held)
        else:
            self._refuse_as_too_large()

    def _refuse_as_too_large(self) -> None:
        if is_for_api(self._path.decode("latin-1")):
            self._refuse(too_large(MAX_BODY_BYTES))
            return
        sizes = {"kilobytes": MAX_BODY_BYTES >> 10, "megabytes": MAX_STAFF_BODY_BYTES >> 20}
        with translation.override(translation.get_language_from_request(self._as_django_request())):
            page = render_to_string("413.html", sizes)
        self._refuse(HttpResponse(page, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE))

    def _refuse(self, response: HttpResponse) -> None:
        self._is_refused = True
        self.setRawMode()
        response["Connection"], response["Content-Length"] = "close", len(response.content)
        status = f"HTTP/1.1 {response.status_code} {response.reason_phrase}\r\n"
        self.transport.write(status.encode() + response.serialize())
        self.setTimeout(_SECONDS_TO_READ_REFUSAL)

    def _header(self, name: str) -> str:
        values: list[bytes] = self.requests[-1].requestHeaders.getRawHeaders(name.encode(), [])
        return b"; ".join(values).decode("latin-1")

    def _as_django_request(self) -> HttpRequest:
        request = HttpRequest()
        request.COOKIES = parse_cookie(self._header("Cookie"))
        request.META["HTTP_ACCEPT_LANGUAGE"] = self._header("Accept-Language")
        return request


class DrainingServer(Server):
    """Daphne would keep all of a streamed answer in memory for a client that reads slowly."""

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:  # noqa: ANN401
        if text := message.get("text"):
            protocol.send_text(text)
            return
        await super().handle_reply(protocol, message)
        if message.get("more_body") and isinstance(
            connection := getattr(protocol, "channel", None), Connection
        ):
            await connection.drain()


async def _is_from_staff(request: HttpRequest) -> bool:
    if not (key := request.COOKIES.get(settings.SESSION_COOKIE_NAME)):
        return False
    try:
        user = await get_user({"session": import_module(settings.SESSION_ENGINE).SessionStore(key)})
    except DatabaseError:
        logger.exception("Cannot tell whether a large request is from staff")
        return False
    return bool(user.is_staff)
