"""The moves that are on their way, so that a kill can be aimed at one."""

import time
from collections import Counter
from dataclasses import dataclass
from threading import Condition
from typing import Literal

from benchmarks.harness.server import Server

Way = Literal["invitation", "party", "climb_fight", "climb_step", "api_http", "api_socket"]


@dataclass(frozen=True)
class Flight:
    way: Way
    server: Server
    sent_at: float


class Traffic:
    """`cut` counts the moves that got no answer, by their way and whether they proved to be stored."""

    def __init__(self) -> None:
        self.cut: Counter[tuple[Way, bool]] = Counter()
        self._sent: Counter[tuple[Way, Server]] = Counter()
        self._answered: Counter[Server] = Counter()
        self._seconds_to_answer: dict[Way, float] = {}
        self._changed = Condition()

    def send(self, way: Way, server: Server) -> Flight:
        with self._changed:
            self._sent[way, server] += 1
            self._changed.notify()
        return Flight(way, server, time.monotonic())

    def note_answer(self, flight: Flight) -> None:
        with self._changed:
            self._answered[flight.server] += 1
            self._seconds_to_answer[flight.way] = time.monotonic() - flight.sent_at
            self._changed.notify()

    def note_cut(self, flight: Flight, *, was_stored: bool) -> None:
        with self._changed:
            self.cut[flight.way, was_stored] += 1

    def wait_for_answers(self, server: Server, count: int, seconds: float) -> None:
        with self._changed:
            wanted = self._answered[server] + count
            self._changed.wait_for(lambda: self._answered[server] >= wanted, seconds)

    def wait_for_move(self, way: Way, server: Server, seconds: float) -> float | None:
        """Returns as one is sent, with the time that the last one's answer took. None if none is sent."""
        with self._changed:
            before = self._sent[way, server]
            is_sent = self._changed.wait_for(lambda: self._sent[way, server] > before, seconds)
            return self._seconds_to_answer.get(way, 0) if is_sent else None
