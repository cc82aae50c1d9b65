import json

import pytest
from django.core.management import CommandError, call_command

from benchmarks.harness.server import Server
from config.server import startup
from matches.balance import draft
from matches.balance.models import Release
from matches.balance.patches import current_patch
from matches.balance.tables import Tower


@pytest.fixture
def balance(db, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(startup, "migrate", draft.read)  # It would close the test's connection.
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        try:
            call_command("balance", *arguments)
        except SystemExit as ending:
            assert ending.code == status  # noqa: PT017
        else:
            assert status == 0
        return capsys.readouterr()

    return run


def test_it_works_before_the_server_has_ever_run(tmp_path):
    Server(tmp_path / "data").manage("balance", "export", str(tmp_path / "tower.csv"))

    assert "share_without_minions" in (tmp_path / "tower.csv").read_text("utf-8-sig")


def test_a_folder_is_exported_edited_tried_imported_and_published(balance, tmp_path):
    balance("export", "tables")
    (tmp_path / "tables/tower.csv").write_text("armor\n20")

    tried = json.loads(balance("import", "tables", "--dry-run", "--json").out)
    assert tried["changes"] == [{"table": "tower", "row": [], "field": "armor", "before": 15, "after": 20}]
    assert Tower.objects.get().armor == 15
    assert "tower / armor: 15 -> 20" in balance("import", "tables").out
    balance("publish", "--known-issues", "None yet")

    assert current_patch().balance.tower.armor == 20
    assert Release.objects.first().known_issues == "None yet"
    with pytest.raises(CommandError, match="nothing to publish"):
        balance("publish")


def test_each_problem_is_one_line_and_in_the_json(balance, tmp_path):
    (tmp_path / "tower.csv").write_text("armor,range\nx,-1")

    answer = balance("import", "tower.csv", "--json", status=1)

    assert [error["where"] for error in json.loads(answer.out)["errors"]] == ["tower!A2", "tower!B2"]
    assert len(answer.err.splitlines()) == 2
    assert "missing.xlsx: Cannot read it" in balance("import", "missing.xlsx", status=1).err
    Tower.objects.update(range=-1)
    assert balance("check", status=1).err.startswith("tower / range: ")


def test_a_failed_export_leaves_the_files_as_they_were(balance, tmp_path):
    (tmp_path / "champions.csv").write_text("mine")
    (tmp_path / "tower.csv").mkdir()

    with pytest.raises(CommandError, match="Cannot write"):
        balance("export", ".")

    assert (tmp_path / "champions.csv").read_text() == "mine"
    assert len(list(tmp_path.iterdir())) == 2
