import json
import sqlite3
import stat
from contextlib import closing
from zipfile import ZipFile

import psycopg
import pytest
from django.core.management import CommandError

from benchmarks.harness.server import Server
from benchmarks.harness.table import Table, start_match_between
from benchmarks.harness.visitor import Visitor
from config.backups import archive
from config.backups.databases import SQLite


def succeed(server, *arguments):
    done = server.manage(*map(str, arguments))
    assert done.returncode == 0, done.stderr
    return done.stdout


def play_turn(*tables):
    turn = tables[0].turn
    for table in tables:
        table.send(choice="RETREAT")
    for table in tables:
        table.until(lambda table=table: table.turn > turn)


def run_sql(server, statement):
    if url := server.env.get("DATABASE_URL"):
        database = psycopg.connect(url, autocommit=True)
    else:
        database = sqlite3.connect(server.data_dir / "db.sqlite3", isolation_level=None)
    with closing(database):
        cursor = database.execute(statement)
        return cursor.fetchall() if cursor.description else None


@pytest.mark.parametrize("vendor", ["sqlite", "postgresql"])
def test_guests_resume_their_match_on_another_machine_from_a_backup_made_in_mid_turn(
    vendor, start_server, tmp_path, request
):
    env = {"DATABASE_URL": request.getfixturevalue("postgres_url")} if vendor == "postgresql" else {}
    old, file = start_server(env=env), tmp_path / "site.zip"
    host, friend = Visitor(old), Visitor(old)
    path = start_match_between(host, friend)
    with Table(host, path) as blue, Table(friend, path) as red:
        play_turn(blue, red)
        blue.send(choice="RETREAT")
        blue.until(lambda: blue.chosen)
        succeed(old, "backup", file)
        red.send(choice="RETREAT")
        red.until(lambda: red.turn == 3)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "in use. Stop every server" in old.manage("restore", str(file)).stderr
    run_sql(old, "CREATE TABLE of_a_later_version (id bigint REFERENCES matches_match (id))")
    old.kill()
    if vendor == "postgresql":
        rewrite(file, "database.sql", as_pg_dump_17_writes_it)

    new = Server(tmp_path / "new", env=env)
    assert ("is kept in" in succeed(new, "restore", file)) == (vendor == "postgresql")
    run_sql(new, "CREATE TABLE of_a_later_version (id bigint)")
    run_sql(new, "UPDATE matches_match SET deadline = '2020-01-01 00:00:00'")  # As if days had passed.
    host.server = friend.server = start_server(new.data_dir, env=env)
    with Table(host, path) as blue, Table(friend, path) as red:
        assert (blue.turn, blue.chosen, red.chosen) == (2, "RETREAT", None)
        assert run_sql(new, "SELECT turns_played FROM matches_match") == [(1,)]
        red.send(choice="RETREAT")
        blue.until(lambda: blue.turn == 3)


@pytest.fixture
def database(tmp_path, settings, db):
    """A small database of its own, in a data folder of its own."""
    settings.DATA_DIR = tmp_path
    database = SQLite()
    database.path = tmp_path / "db.sqlite3"
    write(database, "PRAGMA journal_mode=WAL; CREATE TABLE notes (text); INSERT INTO notes VALUES ('old')")
    return database


@pytest.fixture
def backup(database, tmp_path, monkeypatch):
    monkeypatch.setattr(archive.connection, "close", lambda: None)  # The tests' own, in a transaction.
    archive.back_up(database, tmp_path / "site.zip")
    write(database, "UPDATE notes SET text = 'new'")
    return tmp_path / "site.zip"


def write(database, script):
    with closing(sqlite3.connect(database.path)) as connection:
        connection.executescript(script)


def note(database):
    with closing(sqlite3.connect(database.path)) as connection:
        return connection.execute("SELECT text FROM notes").fetchone()[0]


def as_pg_dump_17_writes_it(script):
    before = b"SET client_encoding"
    assert before in script
    return script.replace(before, b"SET transaction_timeout = 0;\n" + before)


def rewrite_manifest(file, **changes):
    rewrite(file, "manifest.json", lambda text: json.dumps(json.loads(text) | changes))


def rewrite(file, member, change):
    with ZipFile(file) as old:
        members = {name: old.read(name) for name in old.namelist()}
    members[member] = change(members[member])
    with ZipFile(file, "w") as new:
        for name, data in members.items():
            new.writestr(name, data)


def flip_a_byte(file):
    rewrite_manifest(file)  # Which stores the database uncompressed.
    file.write_bytes(file.read_bytes().replace(b"CREATE TABLE notes", b"CREATE TABLE nodes"))


def test_a_backup_never_overwrites_a_file(database, backup):
    before = backup.read_bytes()
    with pytest.raises(CommandError, match="already exists"):
        archive.back_up(database, backup)
    assert backup.read_bytes() == before


def test_a_backup_of_the_wrong_data_folder_is_refused(database, tmp_path):
    database.path.unlink()
    with pytest.raises(CommandError, match="nothing to back up"):
        archive.back_up(database, tmp_path / "site.zip")
    assert list(tmp_path.iterdir()) == []


def test_a_restore_can_be_undone_with_what_it_kept(database, backup):
    _manifest, kept = archive.restore(database, backup)
    assert note(database) == "old"
    archive.restore(database, kept)
    assert note(database) == "new"


def test_a_damaged_database_is_not_backed_up_but_is_kept_by_a_restore(database, backup, tmp_path):
    database.path.write_bytes(b"rubbish" * 1000)
    with pytest.raises(CommandError, match="is damaged"):
        archive.back_up(database, tmp_path / "other.zip")
    _manifest, kept = archive.restore(database, backup)
    assert (note(database), (kept / "db.sqlite3").read_bytes()) == ("old", b"rubbish" * 1000)
    assert not (tmp_path / "other.zip").exists()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.write_bytes(file.read_bytes()[:-99]), "is damaged"),
        (flip_a_byte, "is damaged.*CRC"),
        (lambda file: ZipFile(file, "w").close(), "was not made by"),
        (lambda file: file.unlink(), "No such file"),
        (lambda file: rewrite_manifest(file, format=2, migrations=None), "newer version"),
        (lambda file: rewrite_manifest(file, migrations=[["matches", "9999_later"]]), "newer version"),
        (lambda file: rewrite_manifest(file, vendor="PostgreSQL"), "holds a PostgreSQL database"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_and_changes_nothing(database, backup, spoil, cause):
    spoil(backup)
    with pytest.raises(CommandError, match=cause), archive.explained("restore"):
        archive.restore(database, backup)
    assert note(database) == "new"


def test_a_restore_under_another_secret_key_is_refused(database, backup, monkeypatch):
    monkeypatch.setenv("SECRET_KEY", "another")
    with pytest.raises(CommandError, match="SECRET_KEY is not the backup's"):
        archive.restore(database, backup)
