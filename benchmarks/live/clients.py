"""Clients light enough that one process can be thousands of them."""

import asyncio
import json
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosedError
from websockets.typing import Origin

from benchmarks.harness.table import Page
from benchmarks.harness.visitor import TIMEOUT_SECONDS, Visitor


@dataclass
class Tally:
    """What has happened since the measurement began. Errors count from the very start.

    `received` are the sockets' bytes on the wire, and `unpacked` those of their text.
    """

    turns: int = 0
    matches: int = 0
    received: int = 0
    unpacked: int = 0
    latencies: list[float] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)

    def restart(self) -> None:
        self.turns = self.matches = self.received = self.unpacked = 0
        self.latencies = []


class _CountingConnection(ClientConnection):
    tally: Tally | None = None

    def data_received(self, data: bytes) -> None:
        if self.tally:
            self.tally.received += len(data)
        super().data_received(data)


class Client:
    """An onlooker only listens, and its bytes are not counted."""

    def __init__(self, visitor: Visitor, tally: Tally, *, is_onlooker: bool = False) -> None:
        self.visitor, self.tally, self.is_onlooker = visitor, tally, is_onlooker
        self.page = Page()
        self._heard, self._previews = asyncio.Event(), 0
        self._socket: ClientConnection | None = None

    async def open(self, path: str) -> None:
        await self.close()
        server, self.page = self.visitor.server, Page()
        self._socket = await connect(
            f"{server.socket_url}/ws{path}",
            origin=Origin(server.url),
            additional_headers={"Cookie": self.visitor.cookie_header},
            open_timeout=TIMEOUT_SECONDS,
            ping_interval=None,
            proxy=None,
            create_connection=_CountingConnection,
        )
        assert isinstance(self._socket, _CountingConnection)
        self._socket.tally = None if self.is_onlooker else self.tally
        self._listening = asyncio.create_task(self._listen(self._socket))

    async def close(self) -> None:
        if socket := self._socket:
            self._socket = None
            await socket.close()

    async def send(self, **fields: object) -> None:
        await self.say(turn=self.page.turn, **fields)

    async def preview(self, choice: str) -> None:
        answered = self._previews
        await self.send(preview=choice)
        await self.until(lambda _page: self._previews > answered)

    async def say(self, **fields: object) -> None:
        assert self._socket
        await self._socket.send(json.dumps(fields))

    def hear(self, html: str) -> None:
        if not self.is_onlooker:
            self.tally.unpacked += len(html.encode())
            self.tally.errors.update(re.findall(r'data-refusal="(\w+)"', html))
            self._previews += html.startswith('<div id="preview"')
            self.page.read(html)

    async def until(
        self, condition: Callable[[Page], object], seconds: float | None = TIMEOUT_SECONDS
    ) -> None:
        async with asyncio.timeout(seconds):
            while not condition(self.page):
                self._heard.clear()
                await self._heard.wait()

    async def _listen(self, socket: ClientConnection) -> None:
        try:
            async for html in socket:
                if isinstance(html, str):
                    self.hear(html)
                    self._heard.set()
        except ConnectionClosedError:
            self.tally.errors["socket dropped"] += 1
