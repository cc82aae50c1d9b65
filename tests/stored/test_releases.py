"""Each release's backup is restored and served by today's code."""

import json
import re
import time
import zlib
from datetime import datetime
from zipfile import ZipFile

import pytest
from django.utils.html import strip_tags

from benchmarks.harness.server import Server
from benchmarks.harness.table import Table
from config import __version__
from engine.cli.play import play
from matches.core import packs
from matches.core import state as states
from tests.dates import command_ahead_by
from tests.stored import additions, readings
from tests.stored.readings import RELEASES, page
from tests.stored.steps import code_of, query, run, surrender, wait_for_packing

# Sessions, guests and puzzles lapse by design, so a site is restored at a fixed time after its backup.
# By then its finished matches are due for packing, and no running one counts as abandoned.
SECONDS_SINCE_THE_BACKUP = 10 * 60


def restored(backup, folder):
    """The server, not yet started, and what it must show."""
    with ZipFile(backup) as archive:
        made_at = datetime.fromisoformat(json.loads(archive.read("manifest.json"))["made_at"]).timestamp()
    server = Server(folder, command=command_ahead_by(made_at + SECONDS_SINCE_THE_BACKUP - time.time()))
    run(server, "restore", backup)
    return server, json.loads(backup.with_suffix(".json").read_text(encoding="utf-8"))


def test_this_version_has_a_stored_site():
    assert (RELEASES / f"{__version__}.zip").exists(), "run python -m tests.stored.make"


@pytest.mark.parametrize("backup", sorted(RELEASES.glob("*.zip")), ids=lambda backup: backup.stem)
def test_the_site_of_a_release_is_restored_and_played_on(backup, tmp_path):
    server, facts = restored(backup, tmp_path)
    rows = query(tmp_path, "SELECT match_id, number, version, record FROM matches_turn")
    if not (is_first_release := backup.stem == "0.1.0"):
        assert rows
        assert query(tmp_path, "SELECT 1 FROM matches_pack"), "it must hold packs that its own release made"

    with server:
        check_packing(tmp_path, rows)
        admin, first, second = (
            readings.signed_in(server, name, facts["password"])
            for name in (facts["admin"], *facts["members"])
        )
        guest = readings.resumed(server, facts["guest_session"])

        check_history(first, facts)
        check_downloads(first, facts["replays"], tmp_path / "match.json")
        check_patch_and_draft(admin, **facts["patch"])
        check_duel(first, second, **facts["duel"])
        check_bot_match(guest, **facts["bot_match"])
        if is_first_release:
            check_upgraded_stages(guest, tmp_path, **facts["running_puzzle"])
        else:
            check_puzzle(guest, **facts["running_puzzle"])
            additions.check(admin, first, second, facts["additions"])
        assert " ERROR " not in server.log


def check_upgraded_stages(guest, folder, path, answer):
    """The first release's stages get today's words, and its running puzzle its replies."""

    def stored(statement, *values):
        return query(folder, statement, *values)[0][0]

    def play():
        return states.decode(stored("SELECT play FROM matches_match WHERE code = ?", code_of(path)))

    texts = json.loads(stored("SELECT texts FROM challenges_challenge WHERE key = 'orb'"))
    assert texts["ko"]["lesson"].startswith("관통기는")  # The release said 관통 스킬.
    daily = stored("SELECT definition FROM challenges_puzzle WHERE day IS NOT NULL ORDER BY day")
    replies, (first, finisher) = json.loads(daily)["replies"], answer
    assert play().stage_state.replies == replies != {}
    with Table(guest, path) as table:
        table.play(first)
        assert (play().report.blue, play().report.red) == (first, replies[first])
        table.play(finisher)
        table.until(lambda: table.result)
    assert table.result == "cleared"
    assert 'data-result="cleared"' in page(guest, path)


def check_packing(folder, rows):
    """The server packs the finished matches by itself, so every later check reads packs."""
    wait_for_packing(folder)
    packed = dict(query(folder, "SELECT match_id, turns FROM matches_pack"))
    assert packed
    for match_id, number, version, record in rows:
        if match_id in packed:
            assert (number, version, zlib.decompress(record)) in packs.unpack(packed[match_id])
    assert packed.keys().isdisjoint(each for (each,) in query(folder, "SELECT match_id FROM matches_turn"))


def check_history(member, facts):
    assert {path: readings.replay(member, path) for path in facts["replays"]} == facts["replays"]
    for path, stored in facts["reviews"].items():
        # A review is computed again by today's coach, so only its length is as it was.
        assert readings.review(member, path)["chances"][0].count(",") == stored["chances"][0].count(",")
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
    for path in ("/admin/balance/format/", "/how-to-play/"):
        assert "난투" in page(admin, path)


def check_duel(chooser, waiter, path, turn, pending):
    with Table(chooser, path) as one, Table(waiter, path) as other:
        assert (one.turn, one.chosen, other.chosen) == (turn, pending, None)
        other.play("RETREAT")
        one.until(lambda: one.turn > turn)
        surrender(other)
    played = json.loads(page(chooser, f"{path}replay.json"))["turns"][turn]
    assert set(played["choices"].values()) == {pending, "RETREAT"}


def check_bot_match(guest, path, turn):
    assert path in page(guest, "/")
    with Table(guest, path) as table:
        assert table.turn == turn
        table.play("RETREAT")
        assert (table.turn, table.result) == (turn + 1, None)


def check_puzzle(guest, path, answer):
    """Later rules may spoil the answer, so this checks only that the try can be finished."""
    with Table(guest, path) as table:
        for choice in answer:
            table.play(choice)
        table.until(lambda: table.result)
    assert table.result in {"cleared", "failed"}
    assert f'data-result="{table.result}"' in page(guest, path)
