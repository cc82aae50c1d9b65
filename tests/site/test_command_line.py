import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from django.core.management import get_commands

from benchmarks.harness.server import Server
from config import __version__, command_line


@pytest.mark.parametrize("arguments", [[], ["--help"]])
def test_a_newcomer_is_shown_every_command_of_the_site_and_few_of_djangos(arguments, capsys):
    command_line.run(["iblol", *arguments])

    shown = capsys.readouterr().out
    own = {name for name, app in get_commands().items() if app == "config"}
    assert set(re.findall(r"^  (\w+)", shown, re.MULTILINE)) == own - {"migrate"} | {"changepassword"}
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


def test_a_newer_versions_database_is_not_served(tmp_path, new_data_dir):
    for file in new_data_dir.glob("db.sqlite3*"):
        shutil.copy(file, tmp_path)
    with closing(sqlite3.connect(tmp_path / "db.sqlite3", isolation_level=None)) as database:
        database.execute("INSERT INTO django_migrations VALUES (NULL, 'matches', '9999_later', '2030-01-01')")

    done = Server(tmp_path).manage("serve", "--port", "0")

    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert "upgraded by a newer version" in line
