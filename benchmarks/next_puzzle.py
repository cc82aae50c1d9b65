"""How long the next rated puzzle takes to open: its form and the match's page, through the real server."""

import statistics
import tempfile
import time
from argparse import ArgumentParser

from benchmarks.harness.server import Server
from benchmarks.harness.visitor import Visitor

_PUZZLES = 20
# Copies of the starter set, of which the player has met nine in ten, as have 20 others.
_GROW = """
from django.utils import timezone
from accounts.models import User
from matches.challenges.models import PoolEntry, Puzzle, PuzzleResult
starters = list(PoolEntry.objects.select_related("puzzle"))
sources = [starters[n % len(starters)] for n in range(10_000 - len(starters))]
copies = Puzzle.objects.bulk_create(
    Puzzle(definition=each.puzzle.definition, patch_id=each.puzzle.patch_id) for each in sources
)
entries = PoolEntry.objects.bulk_create(
    PoolEntry(puzzle=copy, key=str(n), kind=each.kind, themes=each.themes, mean=600 + n * 0.16)
    for n, (copy, each) in enumerate(zip(copies, sources))
)
for player in [*User.objects.all(), *(User.objects.create_guest() for _ in range(20))]:
    PuzzleResult.objects.bulk_create(
        PuzzleResult(player=player, entry=each, outcome="solved", met_at=timezone.now())
        for each in entries[:9000]
    )
"""


def measure(name: str, visitor: Visitor, theme: str = "") -> None:
    times = []
    for _ in range(_PUZZLES):
        began = time.perf_counter()
        page = visitor.post("/puzzles/next/", {"theme": theme})
        times.append(1000 * (time.perf_counter() - began))
        assert "data-offered" in page.text, page.status
        visitor.post(f"/puzzles/{page.url.split('/')[-2]}/give-up/")
    print(
        f"{name}: first {times[0]:.0f} ms, median {statistics.median(times):.0f} ms, "
        f"slowest of the rest {max(times[1:]):.0f} ms"
    )


def main() -> None:
    ArgumentParser(prog="python -m benchmarks.next_puzzle", description=__doc__).parse_args()
    as_deployed = {"IBLOL_PUZZLES_ON_DEMAND": "0"}
    with tempfile.TemporaryDirectory() as folder, Server(folder, env=as_deployed) as server:
        visitor = Visitor(server)
        visitor.get("/puzzles/")
        time.sleep(3)  # The visitor reads the page.
        measure("a new site", visitor)
        server.manage("shell", "-c", _GROW).check_returncode()
        measure("10,000 puzzles, 9,000 met, by theme", visitor, "tower")


if __name__ == "__main__":
    main()
