"""Clients that play as people do, come back after a drop, and write down what they were told."""

import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from http.client import HTTPException
from random import Random
from threading import Event
from urllib.parse import urlsplit

from websockets.exceptions import WebSocketException

from benchmarks.faults.ledger import Entry, Ledger
from benchmarks.harness.site import Site
from benchmarks.harness.table import Table
from benchmarks.harness.visitor import Visitor
from engine import SIDES, Side

_THINKING_SECONDS = (0.3, 3.0)
_RETRY_SECONDS = (0.25, 1.5)
_SHARE_OF_CHOICES_CHANGED = 0.25
_POLL_SECONDS = 0.5
_DROPPED = (OSError, HTTPException, WebSocketException)
_SPELLS = {"spells": ["flash", "ignite"]}


@dataclass
class Phase:
    """In the `finale` nobody pauses or starts another match. When it is `over`, all give up."""

    finale: Event = field(default_factory=Event)
    over: Event = field(default_factory=Event)


class Player:
    def __init__(self, site: Site, side: Side, phase: Phase, random: Random) -> None:
        self.site, self.side, self.phase, self.random = site, side, phase, random
        self.home = site.servers[SIDES.index(side) % len(site.servers)]
        self.visitor = Visitor(self.home)
        self.sockets_dropped = 0
        self.pages_failed = 0

    def post(self, path: str, data: Mapping[str, object] | None = None) -> str:
        """Tries until it is answered, and returns the path that it ends on."""
        while not self.phase.over.is_set():
            with suppress(*_DROPPED):
                self.visitor.server = self.site.route(self.home)
                reply = self.visitor.post(path, data)
                if reply.status == 200:
                    return urlsplit(reply.url).path
                self.pages_failed += 1
            self._wait_to_retry()
        raise TimeoutError(f"{path} was never answered.")

    def play(self, path: str, ledger: Ledger) -> None:
        while self.side not in ledger.seen_to_end and not self.phase.over.is_set():
            table = None
            try:
                self.visitor.server = self.site.route(self.home)
                with Table(self.visitor, path) as table:
                    _Connection(self, table, ledger.turns[self.side]).play()
                if table.result:
                    ledger.seen_to_end.add(self.side)
            except _DROPPED:
                self.sockets_dropped += table is not None
                self._wait_to_retry()

    @property
    def may_go_home(self) -> bool:
        """Without this, the first kill would leave both players on one process for good."""
        return self.visitor.server is not self.home and self.home in self.site.up

    def pause(self) -> float:
        return 0 if self.phase.finale.is_set() else self.random.uniform(*_THINKING_SECONDS)

    def _wait_to_retry(self) -> None:
        time.sleep(self.random.uniform(*_RETRY_SECONDS))


class _Connection:
    """The part of a match that is played on one socket."""

    def __init__(self, player: Player, table: Table, entries: dict[int, Entry]) -> None:
        self.player, self.table, self.entries = player, table, entries
        self.learning: str | None = None
        self.acts_at: float | None = None
        for number, entry in entries.items():
            entry.forgotten |= number > table.turn and bool(entry.acknowledged)
        self._open_turn()
        self._read(table.received.pop())

    def play(self) -> None:
        table = self.table
        while not (table.result or self.player.phase.over.is_set()):
            if self.acts_at is not None and self.acts_at <= time.monotonic():
                self._act()
            wait = _POLL_SECONDS if self.acts_at is None else max(self.acts_at - time.monotonic(), 0)
            turn = table.turn
            try:
                table.receive(wait)
            except TimeoutError:
                continue
            if table.turn != turn or table.result:
                self.entry.see_next_turn()
                if self.player.may_go_home:
                    return
                self._open_turn()
            self._read(table.received.pop())

    def _open_turn(self) -> None:
        self.entry = self.entries.setdefault(self.table.turn, Entry())
        self.learning = None
        self._think()

    def _think(self) -> None:
        self.acts_at = time.monotonic() + self.player.pause()

    def _read(self, html: str) -> None:
        if self.table.result:
            return
        if ' id="turn"' in html:
            self.entry.see_chosen(self.table.chosen)
        if self.learning and self.learning not in self.table.learnable:
            self.entry.learned.append(self.learning)
            self.learning, self.acts_at = None, time.monotonic()

    def _act(self) -> None:
        table, random, self.acts_at = self.table, self.player.random, None
        if table.learnable and not (table.chosen or self.entry.sent):
            self.learning = random.choice(table.learnable)
            table.send(learn=self.learning)
            return
        # Choices are never repeated within a turn, so that an answer can only mean one of them.
        fresh = [each for each in table.choices if each not in self.entry.sent and each != table.chosen]
        if options := fresh or ([] if table.chosen else table.choices):
            self.entry.sent.append(random.choice(options))
            table.send(choice=self.entry.sent[-1])
            if not self.player.phase.finale.is_set() and random.random() < _SHARE_OF_CHOICES_CHANGED:
                self._think()


class Pair:
    """Two guests who play one match after another."""

    def __init__(self, site: Site, phase: Phase, random: Random, turn_seconds: int) -> None:
        self.phase, self.turn_seconds = phase, turn_seconds
        self.players = [Player(site, side, phase, Random(random.random())) for side in SIDES]
        self.ledgers: list[Ledger] = []
        self.seated = Event()

    def keep_playing(self) -> None:
        host = self.players[0]
        while not self.phase.finale.is_set():
            path = host.post("/play/invite/")
            ledger = Ledger(path.split("/")[2])
            self.ledgers.append(ledger)
            host.post(f"{path}options/", {"format": "quick", "turn_seconds": self.turn_seconds})
            for player in self.players:
                player.post(f"{path}ready/", _SPELLS)
            self.seated.set()
            with ThreadPoolExecutor(len(SIDES)) as pool:
                for playing in [pool.submit(player.play, path, ledger) for player in self.players]:
                    playing.result()
