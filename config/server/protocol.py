"""Daphne's WebSocket protocol, without two detours that cost a live turn more than its rules do."""

from typing import Any

from daphne import server
from daphne.ws_protocol import WebSocketProtocol

_reactor: Any = server.reactor  # type: ignore[attr-defined]


class DirectProtocol(WebSocketProtocol):
    transport: Any

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        # The base class colours a debug line for every packet, whether or not it is logged.
        self._dataReceived(data)

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:  # noqa: N802
        if self.state in {self.STATE_CLOSING, self.STATE_CLOSED}:
            return  # The page has gone, and its consumer is about to hear so.
        # The size limit is meant for what players send, but would also refuse a large shop's screen.
        limit: int = self.maxMessagePayloadSize
        self.maxMessagePayloadSize: int = 0
        try:
            super().serverSend(content, binary)  # type: ignore[no-untyped-call]
        finally:
            self.maxMessagePayloadSize = limit

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:  # noqa: N802
        # Twisted would first ask the system whether the socket has room, which it nearly always has.
        transport, waiting = self.transport, _reactor.getWriters()
        is_idle = self.state == self.STATE_OPEN and transport.connected and transport not in waiting
        sent = transport.writeSomeData(data) if is_idle else 0
        if sent != len(data):
            super().sendData(data[sent:] if isinstance(sent, int) else data, sync, chopsize)
