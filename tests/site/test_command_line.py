import re

import pytest
from django.core.management import get_commands

from benchmarks.harness.server import Server
from config import __version__, command_line


@pytest.mark.parametrize("arguments", [[], ["--help"]])
def test_a_newcomer_is_shown_every_command_of_the_site_and_few_of_djangos(arguments, capsys):
    command_line.run(["iblol", *arguments])

    shown = capsys.readouterr().out
    own = {name for name, app in get_commands().items() if app == "config"}
    assert set(re.findall(r"^  (\w+)", shown, re.MULTILINE)) == own | {"changepassword"}
    assert __version__ in shown


@pytest.mark.parametrize("name", ["DATABASE_URL", "IBLOL_DATA_DIR"])
def test_a_wrong_setting_is_named_in_one_line(name, tmp_path):
    (tmp_path / "a-file").touch()

    done = Server(tmp_path, env={name: "a-file"}).manage("check")

    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert name in line


@pytest.mark.parametrize("name", ["migration.lock", "db.sqlite3"])
def test_a_file_that_cannot_be_written_is_explained(tmp_path, name):
    (tmp_path / name).mkdir()  # Unlike a permission, this stops root too.

    done = Server(tmp_path).manage("serve", "--port", "0")

    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    assert "Check IBLOL_DATA_DIR" in done.stderr


def test_a_folder_without_a_site_is_explained_and_not_backed_up(tmp_path):
    site = Server(tmp_path)

    changed, backed_up = site.manage("changepassword", "리신"), site.manage("backup", "site.zip")

    assert "Traceback" not in changed.stderr
    assert "Check IBLOL_DATA_DIR" in changed.stderr
    assert "nothing to back up" in backed_up.stderr
    assert not (tmp_path / "site.zip").exists()
