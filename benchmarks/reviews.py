"""A long match against the bot: the time until its review is ready."""

import tempfile
import time
from argparse import ArgumentParser

from benchmarks.harness.server import Server
from benchmarks.harness.table import Table, start_bot_match
from benchmarks.harness.visitor import Visitor

_SKILLS = ("Q:1", "E:1", "W:1", "Q:2", "Q:3", "R:1", "Q:4", "E:2", "Q:5")


def play_for(visitor: Visitor, turns: int) -> str:
    """Starts again until a match lasts that long, then gives it up."""
    while True:
        path, skills = start_bot_match(visitor, "easy", "standard"), list(_SKILLS)
        with Table(visitor, path) as table:
            while not table.result and table.turn <= turns:
                if skills and f'value="{skills[0]}"' in table.received[-1]:
                    table.send(learn=skills.pop(0))
                    table.drain()
                # Taking every last hit would end the match too soon.
                table.play(*(("CS_SAFE", "WAIT") if table.turn % 3 else ("MV_DODGE",)))
            if not table.result:
                table.send(do="surrender")
                table.until(lambda: table.result)
            if table.turn > turns * 0.8:
                print(f"{table.turn - 1} turns: ", end="")
                return path


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=200)
    parser.add_argument("--matches", type=int, default=3)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as data, Server(data) as server:
        visitor = Visitor(server)
        for _ in range(given.matches):
            path = play_for(visitor, given.turns)
            began = time.perf_counter()
            while '"waiting"' in (page := visitor.post(f"{path}coach/").text):
                time.sleep(0.2)
            seconds = time.perf_counter() - began
            assert "data-key-moment" in page
            print(f"review ready in {seconds:.1f} s")


if __name__ == "__main__":
    main()
