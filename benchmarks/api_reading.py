"""How fast 100,000 matches export and in how much memory. `benchmarks.pages` times the API's reads."""

import sys
import tempfile
import threading
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPResponse
from pathlib import Path
from urllib.parse import urlencode

import psutil

from benchmarks.figures import percentile, print_figures, with_interval
from benchmarks.harness.database import use_data_in
from benchmarks.harness.program import Program
from benchmarks.harness.server import Server
from benchmarks.harness.table import Table, start_match_between
from benchmarks.harness.visitor import Visitor

TARGET_A_SECOND = 1000
_FLAT_MB = 5
_STALL_SECONDS = 20
_TURNS = 100


def open_export(server: Server, query: str = "") -> HTTPResponse:
    program = Program(server, "")
    program.connection.request("GET", f"/api/v1/export/matches?{query}", headers={"Connection": "close"})
    response = program.connection.getresponse()
    assert response.status == 200, response.read()
    return response


def time_export(server: Server, query: str = "", stall_seconds: float = 0) -> dict[str, float]:
    """With `stall_seconds`, the reader stops that long after the first line."""
    process = _process_of(server)
    cpu, started, count, size = cpu_seconds(server), time.perf_counter(), 0, 0
    before = peak = process.memory_info().rss
    for count, line in enumerate(open_export(server, query), 1):
        assert line.startswith(b'{"cursor"'), line
        size += len(line)
        if count == 1:
            time.sleep(stall_seconds)
        if count % 500 == 1:
            peak = max(peak, process.memory_info().rss)
    seconds = time.perf_counter() - started
    return {
        "matches": count,
        "mb": round(size / 2**20),
        "seconds": round(seconds, 1),
        "a_second": round(count / seconds),
        "server_cpu_seconds": round(cpu_seconds(server) - cpu, 1),
        "memory_growth_mb": round((peak - before) / 2**20, 1),
    }


def time_turns(server: Server) -> str:
    """The median of the ms from the second player's choice to the next turn."""
    visitors, samples = (Visitor(server), Visitor(server)), list[float]()
    path = start_match_between(*visitors)
    with Table(visitors[0], path) as blue, Table(visitors[1], path) as red:
        while len(samples) < _TURNS and not red.result:
            blue.send(choice="WAIT" if "WAIT" in blue.choices else blue.choices[0])
            time.sleep(0.05)
            started = time.perf_counter()
            red.play("WAIT")
            samples.append(1000 * (time.perf_counter() - started))
            blue.until(lambda: blue.turn == red.turn or blue.result)
    return f"median {with_interval(samples, 0.5)}, p95 {percentile(samples, 0.95):.1f}, n={len(samples)}"


@contextmanager
def exporting(server: Server) -> Iterator[None]:
    done = threading.Event()

    def export() -> None:
        while not done.is_set():
            with open_export(server) as response:
                # In blocks: reading lines would take this process's interpreter from the players.
                while not done.is_set() and response.read(2**20):
                    pass

    (thread := threading.Thread(target=export)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _process_of(server: Server) -> psutil.Process:
    """Without its workers, which the API does not use."""
    assert server.process
    return psutil.Process(server.process.pid)


def cpu_seconds(server: Server) -> float:
    times = _process_of(server).cpu_times()
    return times.user + times.system


def run(folder: Path, given: Namespace) -> int:
    use_data_in(folder)
    from benchmarks.pages import stock  # noqa: PLC0415

    stored = stock.stored(given.matches)
    with Server(folder, env={"IBLOL_RATE_LIMIT_SCALE": "1000"}) as server:
        stock.wait_for_background_work(server)
        export = time_export(server)
        figures: dict[str, object] = {"export": export}
        figures["export to a reader that stalls"] = stalled = time_export(
            server, stall_seconds=_STALL_SECONDS
        )
        figures["export of one player"] = time_export(server, urlencode({"player": stored.archive.heavy}))
        figures["turn ms"] = time_turns(server)
        with exporting(server):
            figures["turn ms during an export"] = time_turns(server)
    print_figures(figures, as_json=given.json)
    return 0 if export["a_second"] >= TARGET_A_SECOND and stalled["memory_growth_mb"] < _FLAT_MB else 1


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=110_000, help="stored; 9 in 10 are public")
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="store the archive here, and use it again"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON line")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="iblol-api-") as folder:
        return run((given.keep or Path(folder)).resolve(), given)


if __name__ == "__main__":
    sys.exit(main())
