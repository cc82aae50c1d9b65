"""`python -m tests.stored.make` plays a small site into being, and keeps it as this release's fixture."""

import csv
import json
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from urllib.parse import quote

from benchmarks.harness.server import MANAGE, Server
from benchmarks.harness.table import Table, start_bot_match, start_match_between
from benchmarks.harness.visitor import Visitor
from config import __version__
from engine.challenges.course import shipped_lines
from matches.core.clock import REMATCH_SECONDS
from tests.dates import command_ahead_by
from tests.stored import additions, readings
from tests.stored.steps import (
    FIGHT,
    begin_puzzle,
    clear,
    fight,
    get_ready,
    learn,
    path_of,
    run,
    wait_for_packing,
    win,
)

PASSWORD = "stored-site-7"
ADMIN, MEMBERS = "운영자", ("라인킹", "Dodger")
STAGES = ("last-hit", "spare-turns")
NOTE = "장화가 너무 쌌습니다."
LIVE_PRICE, DRAFT_PRICE = "317", "333"


def populate(folder):
    """Returns the server, stopped, and what a later version must find."""
    # The first matches are played long enough ago for the next start to pack them.
    server = Server(folder, command=command_ahead_by(-2 * REMATCH_SECONDS))
    server.env["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
    run(server, "createsuperuser", "--noinput", "--username", ADMIN)
    first, second, guest = (Visitor(server) for _ in range(3))
    facts = {"password": PASSWORD, "admin": ADMIN, "members": MEMBERS}
    with server:
        first.sign_up(MEMBERS[0], PASSWORD)
        second.sign_up(MEMBERS[1], PASSWORD)
        facts |= play_history(first, second)
    server.command = MANAGE
    with server:
        wait_for_packing(server.data_dir)
        facts["additions"] = additions.make(first, second, MEMBERS[1])
        facts |= leave_running(first, second, guest)
        facts["patch"] = publish_and_edit(server)
    return server, facts


def play_history(first, second):
    rated = win(first, second, pair_rated(first, second), turns=6)
    against_bot = finish_bot_match(first)
    for key in STAGES:
        line = [step.choice for step in shipped_lines()[key][0]]
        clear(first, path_of(first.post(f"/learn/{key}/start/")), line)
    profiles = [f"/players/{quote(name)}/" for name in MEMBERS]
    return {
        "replays": {path: readings.replay(first, path) for path in (rated, against_bot)},
        "reviews": {rated: readings.review(first, rated)},
        "ratings": {path: readings.rating(first, path) for path in profiles},
        "progress": readings.progress(first),
    }


def leave_running(first, second, guest):
    readings.wait_for(first, "/daily/", 'data-start="daily"')
    path, answer = begin_puzzle(guest, "/daily/start/")
    return {
        "solved_puzzle": clear(first, *begin_puzzle(first, "/daily/start/")),
        "running_puzzle": {"path": path, "answer": answer},
        "bot_match": leave_bot_match_running(guest),
        "duel": leave_duel_running(first, second),
        "guest_session": guest.cookies["sessionid"],
    }


def publish_and_edit(server):
    """The running matches stay on the patch before."""
    price_boots(server, LIVE_PRICE)
    run(server, "balance", "publish", "--reason", NOTE)
    price_boots(server, DRAFT_PRICE)
    return {"number": 2, "note": NOTE, "live_price": LIVE_PRICE, "draft_price": DRAFT_PRICE}


def pair_rated(*players):
    for player in players:
        path = path_of(player.post("/queue/join/", {"format": "quick", "mode": "rated"}))
    return get_ready(path, *players)


def finish_bot_match(player):
    path = start_bot_match(player, "normal", champion="garen", bot_champion="darius")
    with Table(player, path) as table:
        while not table.result:
            learn(table)
            table.play("ALL_IN", *FIGHT)
    return path


def leave_bot_match_running(player):
    path = start_bot_match(player, "normal", "standard", champion="ahri", bot_champion="zed")
    with Table(player, path) as table:
        for _ in range(5):
            learn(table)
            table.play("CS_SAFE")
        return {"path": path, "turn": table.turn}


def leave_duel_running(chooser, waiter):
    path = start_match_between(chooser, waiter)
    with Table(chooser, path) as one, Table(waiter, path) as other:
        fight((one, other), turns=2)
        one.send(choice="MV_DODGE")
        one.until(lambda: one.chosen)
        return {"path": path, "turn": one.turn, "pending": one.chosen}


def price_boots(server, price):
    file = server.data_dir / "items.csv"
    run(server, "balance", "export", file, "--overwrite")
    rows = list(csv.DictReader(file.read_text(encoding="utf-8-sig").splitlines()))
    with file.open("w", encoding="utf-8", newline="") as output:
        writer = csv.DictWriter(output, rows[0].keys())
        writer.writeheader()
        writer.writerows(row | {"price": price} if row["key"] == "boots" else row for row in rows)
    run(server, "balance", "import", file)


def main():
    parser = ArgumentParser(prog="python -m tests.stored.make", description=__doc__)
    parser.add_argument(
        "--again", action="store_true", help="replace it; only before the version is released"
    )
    backup = readings.RELEASES / f"{__version__}.zip"
    if not parser.parse_args().again and backup.exists():
        sys.exit(f"{backup.name} exists. Raise the version, or add --again if this one is not released yet.")
    with tempfile.TemporaryDirectory() as folder:
        server, facts = populate(folder)
        run(server, "backup", made := Path(folder, "site.zip"))
        backup.write_bytes(made.read_bytes())
    text = json.dumps(facts, ensure_ascii=False, indent=1)
    backup.with_suffix(".json").write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
