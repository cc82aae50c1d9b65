"""Plays matches while servers are killed, then checks that nothing acknowledged was lost."""

import json
import signal
import sys
import tempfile
import time
from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import asdict
from pathlib import Path
from random import Random

import msgspec

from benchmarks.faults.ledger import Audit, Ledger
from benchmarks.faults.outages import Outages, inflict
from benchmarks.faults.players import Pair, Phase
from benchmarks.harness.server import PATIENCE_SECONDS
from benchmarks.harness.site import Site, running_site
from matches.core.clock import DEFAULT_TURN_SECONDS, GONE_SECONDS

# Longer than the absence that forfeits a match.
LONG_OUTAGE_SECONDS = GONE_SECONDS + 5
FINALE_SECONDS = 180
_EXAMPLES_SHOWN = 5


def play_through_outages(site: Site, given: Namespace) -> tuple[list[Pair], Outages]:
    phase, random = Phase(), Random(given.seed)
    pairs = [Pair(site, phase, random, DEFAULT_TURN_SECONDS) for _ in range(given.matches)]
    with ThreadPoolExecutor(len(pairs)) as pool:
        try:
            playing = []
            for pair in pairs:
                playing.append(pool.submit(pair.keep_playing))
                if not pair.seated.wait(PATIENCE_SECONDS):
                    raise RuntimeError("A match could not be started.") from playing[-1].exception(0)
            outages = inflict(site, random, kills=given.kills, long_outage_seconds=given.outage)
            phase.finale.set()
            wait(playing, FINALE_SECONDS)
        finally:
            phase.finale.set()
            phase.over.set()
    for each in playing:
        each.result()
    return pairs, outages


def audit(site: Site, ledgers: list[Ledger]) -> Audit:
    server = site.servers[0]
    path = server.data_dir / "ledgers.json"
    path.write_bytes(msgspec.json.encode(ledgers))
    code = f"from benchmarks.faults.audit import print_audit; print_audit({str(path)!r})"
    done = server.manage("shell", "--no-imports", "--command", code)
    if done.returncode:
        raise RuntimeError(f"The audit failed:\n{done.stderr}")
    return msgspec.json.decode(done.stdout, type=Audit)


def count_activity(pairs: list[Pair]) -> dict[str, int]:
    ledgers = [ledger for pair in pairs for ledger in pair.ledgers]
    entries = [entry for ledger in ledgers for turns in ledger.turns.values() for entry in turns.values()]
    players = [player for pair in pairs for player in pair.players]
    return {
        "sockets_dropped": sum(player.sockets_dropped for player in players),
        "pages_failed": sum(player.pages_failed for player in players),
        "matches_played": len(ledgers),
        "choices_acknowledged": sum(entry.acknowledged > 0 for entry in entries),
        "of_them_after_a_change": sum(entry.acknowledged > 1 for entry in entries),
        "skill_points_acknowledged": sum(len(entry.learned) for entry in entries),
    }


def arguments() -> Namespace:
    parser = ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="two processes on PostgreSQL and Redis")
    parser.add_argument("--matches", type=int, default=50, help="in play at once")
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--outage", type=float, default=LONG_OUTAGE_SECONDS, help="seconds of the long one")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args()
    if given.matches < 1 or given.kills < 1 or given.outage < 0:
        parser.error("--matches and --kills must be at least 1, and --outage at least 0")
    return given


def main() -> int:
    given, began = arguments(), time.monotonic()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that no server is left behind.
    with (
        tempfile.TemporaryDirectory(prefix="iblol-faults-") as folder,
        running_site(Path(folder), postgres=given.postgres) as site,
    ):
        pairs, outages = play_through_outages(site, given)
        site.kill(site.servers)
        audited = audit(site, [ledger for pair in pairs for ledger in pair.ledgers])

    for message, times in site.errors_logged().most_common(_EXAMPLES_SHOWN):
        print(f"logged {times} times: {message}", file=sys.stderr)
    failures = msgspec.structs.asdict(audited.findings)
    for name, found in failures.items():
        for description in found[:_EXAMPLES_SHOWN]:
            print(f"{name}: {description}", file=sys.stderr)
    passed = not any(failures.values())
    counts = {
        "storage": "PostgreSQL and Redis" if given.postgres else "SQLite",
        "processes": len(site.servers),
        "matches_at_once": given.matches,
        "seed": given.seed,
        "seconds": round(time.monotonic() - began),
        **asdict(outages),
        **count_activity(pairs),
        "turns_stored": audited.turns_stored,
        **{name: len(found) for name, found in failures.items()},
        "result": "passed" if passed else "FAILED",
    }
    lines = [f"{name.replace('_', ' '):32}{value}" for name, value in counts.items()]
    print(json.dumps(counts) if given.json else "\n".join(lines))
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
