"""Each release's backup is restored and served by today's code."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
from django.utils.html import strip_tags

from benchmarks.harness.server import Server
from benchmarks.harness.table import Table
from benchmarks.harness.visitor import Visitor
from config import __version__
from engine.cli.play import play
from tests.stored import readings
from tests.stored.readings import RELEASES, page

# A guest lapses after a year by design, and the fixture must not.
RENEW_GUEST = """
UPDATE django_session SET expire_date = datetime('now', '+1 day');
UPDATE accounts_user SET date_joined = datetime('now') WHERE is_guest;
"""


def test_this_version_has_a_stored_site():
    assert (RELEASES / f"{__version__}.zip").exists(), "run python -m tests.stored.make"


@pytest.mark.parametrize("backup", sorted(RELEASES.glob("*.zip")), ids=lambda backup: backup.stem)
def test_the_site_of_a_release_is_restored_and_played_on(backup, tmp_path):
    facts = json.loads(backup.with_suffix(".json").read_text(encoding="utf-8"))
    server = Server(tmp_path)
    restored = server.manage("restore", str(backup))
    assert restored.returncode == 0, restored.stderr
    with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as database:
        database.executescript(RENEW_GUEST)

    with server:
        admin, first, second = (
            readings.signed_in(server, name, facts["password"])
            for name in (facts["admin"], *facts["members"])
        )
        guest = Visitor(server)
        guest.resume(facts["guest_session"])

        check_history(first, facts)
        check_downloads(first, facts["replays"], tmp_path / "match.json")
        check_patch_and_draft(admin, **facts["patch"])
        check_duel(first, second, **facts["duel"])
        check_bot_match(guest, **facts["bot_match"])
        check_puzzle(guest, **facts["running_puzzle"])
        assert " ERROR " not in server.log


def check_history(member, facts):
    assert {path: readings.replay(member, path) for path in facts["replays"]} == facts["replays"]
    assert {path: readings.review(member, path) for path in facts["reviews"]} == facts["reviews"]
    assert {path: readings.rating(member, path) for path in facts["ratings"]} == facts["ratings"]
    assert all(path in page(member, "/history/") for path in facts["replays"])
    assert readings.progress(member) == facts["progress"]
    assert "🟩" in page(member, facts["solved_puzzle"])


def check_downloads(member, replays, file):
    for path, shown in replays.items():
        file.write_text(page(member, f"{path}replay.json"), encoding="utf-8")
        last = json.loads(list(play(str(file), as_json=True))[-1])
        assert [last["winner"], last["reason"]] == shown["result"]


def check_patch_and_draft(admin, number, note, live_price, draft_price):
    def prices(path):
        return set(re.findall(rf"(?<!\d)({live_price}|{draft_price})(?!\d)", strip_tags(page(admin, path))))

    assert note in page(admin, f"/patches/{number}/")
    assert prices(f"/patches/{number}/") == prices("/items/") == {live_price}
    assert prices("/admin/balance/publish/") == {live_price, draft_price}


def check_duel(chooser, waiter, path, turn, pending):
    with Table(chooser, path) as one, Table(waiter, path) as other:
        assert (one.turn, one.chosen, other.chosen) == (turn, pending, None)
        other.play("RETREAT")
        one.until(lambda: one.turn > turn)
        other.send(do="surrender")
        other.until(lambda: other.result)
    played = json.loads(page(chooser, f"{path}replay.json"))["turns"][turn]
    assert set(played["choices"].values()) == {pending, "RETREAT"}


def check_bot_match(guest, path, turn):
    assert path in page(guest, "/")
    with Table(guest, path) as table:
        assert table.turn == turn
        table.play("RETREAT")
        assert (table.turn, table.result) == (turn + 1, None)


def check_puzzle(guest, path, answer):
    """Later rules may spoil the answer and its day is over, so only that the try can be finished."""
    with Table(guest, path) as table:
        for choice in answer:
            table.play(choice)
        table.until(lambda: table.result)
    assert table.result in {"cleared", "failed"}
    assert f'data-result="{table.result}"' in page(guest, path)
