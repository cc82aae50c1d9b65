"""How long lists of matches and profiles take with 100,000 matches stored: `python -m benchmarks.lists`.

A time is that of a whole request inside this process: middleware, queries and templates, but no network.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.figures import percentile, with_interval

if TYPE_CHECKING:
    from benchmarks.archive import Archive

Query = dict[str, str]


@dataclass(frozen=True)
class Timing:
    name: str
    wall: list[float]
    cpu: list[float]
    queries: int
    rows: int

    def __str__(self) -> str:
        wall, cpu = (with_interval(samples, 0.5) for samples in (self.wall, self.cpu))
        return f"{wall:>20} {cpu:>20} {self.queries:>7} {self.rows:>4}  {self.name}"


def _filters(archive: "Archive") -> list[Query]:
    old_days = {"since": str(archive.first_day), "until": str(archive.first_day)}
    nothing = {"ended": "turn_limit", "against": "bot", "format": "quick", "champion": "lee_sin"}
    return [
        {},
        *({"sort": each} for each in ("oldest", "longest", "shortest")),
        {"champion": "lee_sin"},
        {"format": "quick"},
        {"result": "draw"},
        {"ended": "kill"},
        {"ended": "turn_limit"},
        {"against": "bot"},
        {"against": "person"},
        {"patch": archive.old_patch},
        old_days,
        {"since": "2999-01-01"},
        {"format": "standard", "against": "person", "ended": "tower", "sort": "longest"},
        old_days | {"sort": "shortest"},
        nothing,
        nothing | {"sort": "longest", "patch": archive.old_patch, "since": str(archive.first_day)},
    ]


def _cases(archive: "Archive") -> Iterator[tuple[str, Query]]:
    heavy, light = archive.heavy.username, archive.light.username
    results = [{"result": "win"}, {"result": "loss", "against": "person", "sort": "longest"}]
    for query in _filters(archive):
        yield "/matches/", query
    for query in _filters(archive) + results:
        yield "/matches/", {"player": heavy} | query
    yield "/matches/", {"player": light}
    yield "/matches/", {"player": light, "sort": "longest"}
    for query in [*_filters(archive), *results, {"result": "playing"}, {"player": light}]:
        yield "/history/", query
    for nickname in (heavy, light):
        yield f"/players/{nickname}/", {}


def _deep(archive: "Archive", query: Query) -> Query:
    """Nine tenths of the way down the unfiltered list."""
    return query | {"after": archive.deep_cursors[query.get("sort", "newest")]}


def _time(client: Client, path: str, query: Query, repeats: int) -> Timing:
    client.get(path, query)  # A process reads each patch once.
    with CaptureQueriesContext(connection) as queries:
        response = client.get(path, query)
    count = len(queries)
    assert response.status_code == 200
    assert "aria-invalid" not in response.text, query
    wall, cpu = [], []
    for _ in range(repeats):
        started, cpu_started = time.perf_counter(), time.process_time()
        client.get(path, query)
        wall.append(1000 * (time.perf_counter() - started))
        cpu.append(1000 * (time.process_time() - cpu_started))
    name = f"{path} {' '.join(f'{key}={value}' for key, value in query.items())}"
    return Timing(name, wall, cpu, count, response.text.count('class="match-row '))


def _run(matches: int, repeats: int) -> None:
    from benchmarks.archive import build  # noqa: PLC0415 (models need Django to be set up)

    started = time.perf_counter()
    call_command("migrate", verbosity=0)
    archive = build(matches)
    print(f"Stored {matches:,} matches in {time.perf_counter() - started:.0f} s.")
    client = Client(SERVER_NAME="localhost")
    client.force_login(archive.heavy)
    print(f"Median of {repeats} requests in ms (95% interval), signed in as the heavy player.")
    print(f"{'time':>20} {'CPU time':>20} queries rows  page (a deep one has after=)")
    timings = []
    for path, query in _cases(archive):
        for page in (query, _deep(archive, query)):
            timings.append(timing := _time(client, path, page, repeats))
            print(timing, flush=True)
    print(f"Worst by CPU time:\n{max(timings, key=lambda each: percentile(each.cpu, 0.5))}")
    print(f"Worst by time:\n{max(timings, key=lambda each: percentile(each.wall, 0.5))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=15)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="iblol-lists-") as folder:
        # Never a real site's database or cache.
        for name in ("DATABASE_URL", "REDIS_URL", "IBLOL_DEBUG"):
            os.environ.pop(name, None)
        os.environ.update(IBLOL_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        Path(settings.STATIC_ROOT).mkdir(parents=True)
        _run(options.matches, options.repeats)


if __name__ == "__main__":
    main()
