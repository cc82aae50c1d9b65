"""What all clients have in common: the site, their pace, and trying again."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.client import HTTPException
from random import Random
from threading import Event
from typing import Protocol, TypeVar

from websockets.exceptions import WebSocketException

from benchmarks.faults.ledger import Ledgers
from benchmarks.faults.traffic import Flight, Traffic, Way
from benchmarks.harness.server import Server
from benchmarks.harness.site import Site

DROPPED = (OSError, HTTPException, WebSocketException)
POLL_SECONDS = 0.5
# A screen that is only late is put right within this, which tells it from a loss in the ledger's lines.
DOUBT_SECONDS = 6
_THINKING_SECONDS = (0.05, 0.8)
_RETRY_SECONDS = (0.1, 0.5)
T = TypeVar("T")


class RunIsOverError(Exception):
    """Whatever is unfinished now, the audit reports as stuck."""


@dataclass
class Scene:
    """In the `finale` nobody pauses or starts anything new. When it is `over`, all give up."""

    site: Site
    random: Random
    ledgers: Ledgers = field(default_factory=Ledgers)
    traffic: Traffic = field(default_factory=Traffic)
    finale: Event = field(default_factory=Event)
    over: Event = field(default_factory=Event)


class Group(Protocol):
    """Clients that play together. Their accounts exist once it is made."""

    def play_once(self) -> None: ...


class Client:
    """Its `number` decides which process it prefers."""

    def __init__(self, scene: Scene, number: int) -> None:
        self.scene, self.random = scene, Random(scene.random.random())
        self.server = self.home = scene.site.servers[number % len(scene.site.servers)]
        self._flight: Flight | None = None

    @property
    def may_go_home(self) -> bool:
        """Without this, the first kill would leave everybody on one process for good."""
        return self.server is not self.home and self.home in self.scene.site.up

    def pause(self) -> float:
        return 0 if self.scene.finale.is_set() else self.random.uniform(*_THINKING_SECONDS)

    def persist(self, attempt: Callable[[Server], T]) -> T:
        """Try on a process that is up, until the connection holds."""
        while not self.scene.over.is_set():
            try:
                self.server = self.scene.site.route(self.home)
                return attempt(self.server)
            except DROPPED:
                time.sleep(self.random.uniform(*_RETRY_SECONDS))
        raise RunIsOverError

    def take_off(self, way: Way) -> None:
        """What is sent to a process that is already dead is not in flight."""
        self._flight = (
            self.scene.traffic.send(way, self.server) if self.server in self.scene.site.up else None
        )

    def land(self) -> None:
        if self._flight:
            self.scene.traffic.note_answer(self._flight)
        self._flight = None

    def come_back(self, *, finds_it_stored: bool) -> None:
        """Call at the first sight after connecting, when a move may have been left without an answer."""
        if self._flight:
            self.scene.traffic.note_cut(self._flight, was_stored=finds_it_stored)
        self._flight = None


def together(*parts: Callable[[], None]) -> None:
    with ThreadPoolExecutor(len(parts)) as pool:
        for running in [pool.submit(part) for part in parts]:
            running.result()
