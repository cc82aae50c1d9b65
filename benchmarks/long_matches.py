"""Whether a late turn costs more than an early one: `python -m benchmarks.long_matches`.

Pairs of people play quiet matches in step. One earlier match warms the server up.
"""

import argparse
import tempfile
import time
from contextlib import ExitStack

from benchmarks.figures import with_interval
from benchmarks.harness.server import Server
from benchmarks.harness.table import Table, start_match_between
from benchmarks.harness.visitor import Visitor
from benchmarks.live.usage import usage_of

_SPANS = (range(3, 23), range(291, 311))
_SECONDS_A_ROUND = 0.06  # Any faster would be refused as a flood.


def _play_round(pairs: list[list[Table]]) -> list[float]:
    """One turn of every match. They seldom farm, so that nobody reaches the CS goal."""
    latencies, started = [], time.monotonic()
    for first, second in pairs:
        turn = first.turn
        wanted = ("CS_SAFE",) * (turn % 5 == 0) + ("WAIT", "MV_DODGE", "RETREAT")
        choice = next(each for each in wanted if each in first.choices and each in second.choices)
        first.send(choice=choice)
        while not first.chosen:
            first.receive()
        sent_at = time.perf_counter()
        second.send(choice=choice)
        for table in (first, second):
            while table.turn == turn:
                table.receive()
            table.received.clear()
        latencies.append(1000 * (time.perf_counter() - sent_at))
    time.sleep(max(started + _SECONDS_A_ROUND - time.monotonic(), 0))
    return latencies


def _measure(server: Server, matches: int) -> list[str]:
    assert server.process
    lines = []
    with ExitStack() as stack:
        pairs = []
        for _ in range(matches):
            players = Visitor(server), Visitor(server)
            path = start_match_between(*players)
            pairs.append([stack.enter_context(Table(player, path)) for player in players])
        for span in _SPANS:
            while pairs[0][0].turn < span.start:
                _play_round(pairs)
            before = usage_of([server.process.pid]).cpu_ms
            latencies = [each for _ in span for each in _play_round(pairs)]
            cpu = (usage_of([server.process.pid]).cpu_ms - before) / len(latencies)
            lines.append(
                f"turns {span[0]}-{span[-1]}: {cpu:.2f} ms of CPU, p50 {with_interval(latencies, 0.5)} ms"
            )
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=20)
    matches = parser.parse_args().matches
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        _measure(server, 1)
        print(*_measure(server, matches), sep="\n")


if __name__ == "__main__":
    main()
