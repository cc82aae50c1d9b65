"""How long two people's turns take, alone and while matches against the hard bot run on the same server."""

import tempfile
import threading
import time
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from random import Random

from benchmarks.figures import with_interval
from benchmarks.harness.server import Server
from benchmarks.harness.table import Table, start_bot_match, start_match_between
from benchmarks.harness.visitor import Visitor

_QUIET_CHOICES = ("CS_SAFE", "WAIT", "BUSH_OUT")
_PAUSE_BETWEEN_PEOPLE = 0.05


def people_turns(server: Server, seconds: float) -> list[float]:
    """Milliseconds from the second choice until both have the next turn."""
    times, until = [], time.monotonic() + seconds
    while time.monotonic() < until:
        host, friend = Visitor(server), Visitor(server)
        path = start_match_between(host, friend)
        with Table(host, path) as blue, Table(friend, path) as red:
            while not red.result and time.monotonic() < until:
                blue.send(choice=next(choice for choice in _QUIET_CHOICES if choice in blue.choices))
                time.sleep(_PAUSE_BETWEEN_PEOPLE)
                began = time.perf_counter()
                red.play(*_QUIET_CHOICES)
                blue.until(lambda: blue.turn == red.turn)
                times.append(1000 * (time.perf_counter() - began))
    return times


def bot_turns(server: Server, seed: int, period: float, stop: threading.Event) -> list[float]:
    visitor, random, times = Visitor(server), Random(seed), []
    while not stop.is_set():
        with Table(visitor, start_bot_match(visitor, "hard", "standard")) as table:
            while not stop.wait(period * random.uniform(0.5, 1.5)) and not table.result:
                began = time.perf_counter()
                table.play(*_QUIET_CHOICES)
                times.append(1000 * (time.perf_counter() - began))
    return times


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=50)
    parser.add_argument(
        "--period-ms", type=int, default=1500, help="between one player's choices against the bot"
    )
    parser.add_argument("--seconds", type=float, default=20)
    given = parser.parse_args()
    stop = threading.Event()
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data) as server,
        ThreadPoolExecutor(given.matches) as players,
    ):
        _report("people, alone", people_turns(server, given.seconds))
        playing = [
            players.submit(bot_turns, server, seed, given.period_ms / 1000, stop)
            for seed in range(given.matches)
        ]
        try:
            time.sleep(3)
            _report(f"people, beside {given.matches} bot matches", people_turns(server, given.seconds))
        finally:
            stop.set()
        _report("against the bot", [each for player in playing for each in player.result()[1:]])


def _report(title: str, times: list[float]) -> None:
    median, slow = with_interval(times, 0.5), with_interval(times, 0.95)
    print(f"{title}: p50 {median} ms, p95 {slow} ms, {len(times)} turns")


if __name__ == "__main__":
    main()
