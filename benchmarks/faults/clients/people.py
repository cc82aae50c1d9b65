"""A guest, who uses the pages and a match's socket as a browser does."""

import time
from collections.abc import Mapping
from functools import partial
from http import HTTPStatus
from urllib.parse import urlsplit

from benchmarks.faults.clients.base import DOUBT_SECONDS, POLL_SECONDS, Client, Scene
from benchmarks.faults.ledger import Entry, MatchLedger
from benchmarks.faults.traffic import Way
from benchmarks.harness.server import Server
from benchmarks.harness.table import Table
from benchmarks.harness.visitor import Reply, Visitor
from engine import OPPONENT, Side

_SHARE_OF_CHOICES_CHANGED = 0.25


def code_of(reply: Reply) -> str:
    """Of the match, party or run whose page it is."""
    return urlsplit(reply.url).path.split("/")[-2]


class Person(Client):
    def __init__(self, scene: Scene, number: int, way: Way) -> None:
        super().__init__(scene, number)
        self.way, self.visitor = way, Visitor(self.home)
        # Now, since a guest whose first answer is cut off would stay behind in a room or a party.
        self.ask("/play/party/", {})

    def ask(self, path: str, form: Mapping[str, object] | None = None) -> Reply:
        """Tries until it is answered. With a form, even an empty one, it posts."""
        return self.persist(partial(self.ask_once, path, form))

    def ask_once(self, path: str, form: Mapping[str, object] | None, server: Server) -> Reply:
        self.visitor.server = server
        reply = self.visitor.get(path) if form is None else self.visitor.post(path, form)
        if reply.status == HTTPStatus.SERVICE_UNAVAILABLE:
            raise ConnectionError(path)
        if reply.status != HTTPStatus.OK:
            raise RuntimeError(f"{path} answered {reply.status}.")
        return reply

    def get_ready(self, code: str) -> None:
        self.ask(f"/m/{code}/ready/", {"spells": ["flash", "ignite"]})

    def play(self, ledger: MatchLedger, side: Side) -> None:
        def connect(server: Server) -> None:
            self.visitor.server = server
            with Table(self.visitor, f"/m/{ledger.code}/") as table:
                ledger.note(f"{side} is connected to port {server.port}")
                _Connection(self, table, ledger, side).play()

        ledger.turns.setdefault(side, {})
        while side not in ledger.winners:
            self.persist(connect)


class _Connection:
    """The part of a match that is played on one socket."""

    def __init__(self, person: Person, table: Table, ledger: MatchLedger, side: Side) -> None:
        self.person, self.table, self.ledger, self.side = person, table, ledger, side
        self.learning: str | None = None
        self.acts_at: float | None = None
        entries = ledger.turns[side]
        last = entries[max(entries)] if entries else Entry()
        self._think()
        self._read(table.received.pop())
        person.come_back(finds_it_stored=last.passed or last.acknowledged == len(last.sent))

    @property
    def entry(self) -> Entry:
        return self.ledger.turns[self.side][self.table.turn]

    def play(self) -> None:
        table = self.table
        while not (table.result or self.person.scene.over.is_set()):
            if self.acts_at is not None and self.acts_at <= time.monotonic():
                self._act()
            wait = POLL_SECONDS if self.acts_at is None else max(self.acts_at - time.monotonic(), 0)
            turn, entry = table.turn, self.entry
            try:
                table.receive(wait)
            except TimeoutError:
                continue
            if table.turn != turn:
                self.learning = None
                self._think()
            self._read(table.received.pop())
            if entry.passed or entry.acknowledged == len(entry.sent):
                self.person.land()
            if table.turn != turn and self.person.may_go_home:
                return

    def _think(self) -> None:
        self.acts_at = time.monotonic() + self.person.pause()

    def _read(self, html: str) -> None:
        table, ledger, side = self.table, self.ledger, self.side
        if table.result:
            ledger.see_result(side, {"win": side, "loss": OPPONENT[side]}.get(table.result, table.result))
            return
        if ' id="turn"' in html and not ledger.see(side, table.turn, table.chosen):
            self.acts_at = time.monotonic() + DOUBT_SECONDS
        if self.learning and self.learning not in table.learnable:
            ledger.note(f"{side} sees {self.learning} learned")
            self.entry.learned.append(self.learning)
            self.learning, self.acts_at = None, time.monotonic()

    def _act(self) -> None:
        table, entry, random, self.acts_at = self.table, self.entry, self.person.random, None
        if table.learnable and not (table.chosen or entry.sent):
            self.learning = random.choice(table.learnable)
            self.ledger.note(f"{self.side} learns {self.learning} in turn {table.turn}")
            table.send(learn=self.learning)
            return
        # Choices are not repeated within a turn, so that an answer can only mean one of them.
        fresh = [each for each in table.choices if each not in entry.sent and each != table.chosen]
        if options := fresh or ([] if table.chosen else table.choices):
            entry.sent.append(choice := random.choice(options))
            self.ledger.note(f"{self.side} sends {choice} for turn {table.turn}")
            self.person.take_off(self.person.way)
            table.send(choice=choice)
            if not self.person.scene.finale.is_set() and random.random() < _SHARE_OF_CHOICES_CHANGED:
                self._think()
