"""Plays matches, parties and climbs while servers are killed, and checks that nothing is lost."""

import json
import os
import shutil
import signal
import sys
import tempfile
import time
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from random import Random

import msgspec

from benchmarks.faults.clients.base import Group, RunIsOverError, Scene
from benchmarks.faults.clients.cast import gather
from benchmarks.faults.evidence import Evidence
from benchmarks.faults.ledger import Audit
from benchmarks.faults.outages import Killer, Outages
from benchmarks.faults.report import as_text, count_activity, count_findings
from benchmarks.faults.server import COMMAND
from benchmarks.harness.site import Site, running_site
from matches.core.clock import GONE_SECONDS

# Longer than the absence that forfeits a match.
LONG_OUTAGE_SECONDS = GONE_SECONDS + 5
FINALE_SECONDS = 240
_EXAMPLES_SHOWN = 10


def keep_playing(group: Group, scene: Scene) -> None:
    with suppress(RunIsOverError):
        group.play_once()
        while not scene.finale.is_set():
            group.play_once()


def play_through_outages(scene: Scene, evidence: Evidence, given: Namespace) -> Outages:
    killer, groups = Killer(scene.site, scene.traffic, evidence, Random(given.seed)), gather(scene, given)
    with ThreadPoolExecutor(len(groups)) as pool:
        try:
            playing = [pool.submit(keep_playing, group, scene) for group in groups]
            killer.inflict(given.kills, given.outage)
            evidence.note("the finale begins")
            scene.finale.set()
            wait(playing, FINALE_SECONDS)
        finally:
            scene.finale.set()
            scene.over.set()
    for each in playing:
        each.result()
    return killer.outages


def audit(site: Site, evidence: Evidence) -> Audit:
    code = f"from benchmarks.faults.audit import print_audit; print_audit({str(evidence.ledgers_path)!r})"
    done = site.servers[0].manage("shell", "--no-imports", "--command", code, seconds=FINALE_SECONDS)
    if done.returncode:
        raise RuntimeError(f"The audit failed:\n{done.stderr}")
    return msgspec.json.decode(done.stdout, type=Audit)


def run(site: Site, evidence: Evidence, given: Namespace) -> dict[str, object]:
    scene, began = Scene(site, Random(given.seed)), time.monotonic()
    try:
        outages = play_through_outages(scene, evidence, given)
    finally:
        evidence.keep_logs(list(site.up))
        site.kill(site.servers)
        evidence.keep_ledgers(scene.ledgers)
        if site.database:
            evidence.keep_database(site.database)
    audited = audit(site, evidence)
    evidence.keep_findings(audited, scene.ledgers)
    for message, times in site.errors_logged().most_common(_EXAMPLES_SHOWN):
        print(f"logged {times} times: {message}", file=sys.stderr)
    for each in audited.findings[:_EXAMPLES_SHOWN]:
        print(f"{each.check}: {each.code}: {each.detail}", file=sys.stderr)
    return {
        "storage": "PostgreSQL and Redis" if given.postgres else "SQLite",
        "processes": len(site.servers),
        "seed": given.seed,
        "seconds": round(time.monotonic() - began),
        **asdict(outages),
        **count_activity(scene.ledgers, scene.traffic),
        **count_findings(audited),
        "result": "FAILED" if audited.findings else "passed",
    }


def arguments() -> Namespace:
    parser = ArgumentParser(
        prog="python -m benchmarks.faults", description=__doc__, formatter_class=ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--postgres", action="store_true", help="two processes on PostgreSQL and Redis")
    parser.add_argument("--kills", type=int, default=20, help="of a server process")
    parser.add_argument("--seed", type=int, default=0, help="of the kills' plan and the clients' choices")
    parser.add_argument("--outage", type=float, default=LONG_OUTAGE_SECONDS, help="seconds of the long one")
    parser.add_argument("--pairs", type=int, default=4, help="who play by invitation")
    parser.add_argument("--parties", type=int, default=3, help="at once")
    parser.add_argument("--party-size", type=int, default=4, help="players in each")
    parser.add_argument("--climbers", type=int, default=5, help="at once")
    parser.add_argument("--bot-tables", type=int, default=4, help="matches at once through the API")
    parser.add_argument("--keep", action="store_true", help="keep the run's folder even if it passes")
    parser.add_argument("--json", action="store_true", help="print the counts as JSON")
    given = parser.parse_args()
    groups = given.pairs, given.parties, given.climbers, given.bot_tables
    if given.kills < 1 or given.party_size <= 1 or min(given.outage, *groups) < 0 or not any(groups):
        parser.error("it takes a kill, somebody who plays, parties of two or more, and no number below 0")
    return given


def main() -> int:
    given, passed = arguments(), False
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that no server is left behind.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Compiling again would be a quarter of each start.
    folder = Path(tempfile.mkdtemp(prefix="iblol-faults-"))
    try:
        with running_site(folder, postgres=given.postgres, command=COMMAND) as site:
            counts = run(site, Evidence(folder), given)
        print(json.dumps(counts) if given.json else as_text(counts))
        passed = counts["result"] == "passed"
    finally:
        if passed and not given.keep:
            shutil.rmtree(folder)
        else:
            print(f"The ledgers, kills, logs and database are kept in {folder}", file=sys.stderr)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
