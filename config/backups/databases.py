"""Copying each kind of database out, as of one instant, and putting a copy in its place."""

import os
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

from django.core.management.base import CommandError
from django.db import connection

# A connection that has just been closed can linger for a moment.
_SECONDS_TO_LET_GO = 1


class DamagedError(CommandError):
    pass


class SQLite:
    vendor = "SQLite"
    member = "db.sqlite3"

    def __init__(self) -> None:
        self.path = Path(connection.settings_dict["NAME"])

    def exists(self) -> bool:
        return self.path.is_file() and self.path.stat().st_size > 0

    def is_in_use(self) -> bool:
        """In WAL mode even an idle connection holds a shared lock."""
        if not self.exists():
            return False
        with closing(sqlite3.connect(self.path, timeout=_SECONDS_TO_LET_GO)) as database:
            try:
                database.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
            except sqlite3.DatabaseError as error:
                return error.sqlite_errorname.startswith("SQLITE_BUSY")
        return False

    def dump(self, copy: Path) -> None:
        try:
            with closing(sqlite3.connect(self.path)) as source, closing(sqlite3.connect(copy)) as target:
                source.backup(target)  # In one step, which reads a snapshot and blocks no writer.
                (verdict,) = target.execute("PRAGMA quick_check(1)").fetchone()
        except sqlite3.OperationalError as error:
            raise CommandError(f"Cannot copy {self.path}: {error}.") from error
        except sqlite3.DatabaseError as error:
            verdict = error
        if verdict != "ok":
            raise DamagedError(f"{self.path} is damaged: {verdict}")

    def load(self, copy: Path) -> None:
        draft = self.path.with_name(f"{self.path.name}.restoring")
        shutil.move(copy, draft)
        for log in self._logs():
            log.unlink()
        draft.replace(self.path)

    def copy_files(self, folder: Path) -> None:
        folder.mkdir(mode=0o700)
        for file in (self.path, *self._logs()):
            shutil.copy(file, folder)

    def _logs(self) -> list[Path]:
        return [log for end in ("-wal", "-shm") if (log := Path(f"{self.path}{end}")).exists()]


class PostgreSQL:
    vendor = "PostgreSQL"
    member = "database.sql"

    def exists(self) -> bool:
        return bool(connection.introspection.table_names())

    def is_in_use(self) -> bool:
        if not self._has_other_clients():
            return False
        time.sleep(_SECONDS_TO_LET_GO)
        return self._has_other_clients()

    def dump(self, copy: Path) -> None:
        self._run("pg_dump", "--no-owner", "--no-privileges", "--no-comments", f"--file={copy}")

    def load(self, copy: Path) -> None:
        """Load in one transaction. All tables are dropped, or a later version's migration would fail."""
        tables = ", ".join(map(connection.ops.quote_name, connection.introspection.table_names()))
        drop = [f"--command=DROP TABLE {tables} CASCADE"] if tables else []
        options = ["--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1"]
        self._run("psql", *options, *drop, f"--file={_for_any_server(copy)}")

    def _has_other_clients(self) -> bool:
        with connection.cursor() as cursor:
            cursor.execute(
                """SELECT 1 FROM pg_stat_activity
                WHERE datname = current_database() AND usename IS NOT NULL AND pid <> pg_backend_pid()"""
            )
            return cursor.fetchone() is not None

    def _run(self, program: str, *options: str) -> None:
        if not (path := shutil.which(program)):
            raise CommandError(f"{program} is not on the PATH. Install PostgreSQL's client programs.")
        # The password goes in the environment, where other users cannot see it.
        (_psql, *address), env = connection.client.settings_to_cmd_args_env(connection.settings_dict, [])
        done = subprocess.run(  # noqa: S603
            [path, "--no-password", *options, *address],
            env={**os.environ, **(env or {})},
            capture_output=True,
            check=False,
        )
        if done.returncode:
            raise CommandError(f"{program} failed: {done.stderr.decode(errors='replace').strip()}")


def _for_any_server(dump: Path) -> Path:
    """pg_dump 17 and later turn off a timeout that is off by default, and that older servers do not know."""
    script = dump.with_suffix(".portable")
    with dump.open("rb") as source, script.open("wb") as target:
        for line in source:
            if not line.startswith(b"SET transaction_timeout "):
                target.write(line)
            if line.startswith(b"CREATE "):  # The settings are over, and users' text may follow.
                break
        shutil.copyfileobj(source, target)
    return script


Database = SQLite | PostgreSQL


def configured() -> Database:
    return SQLite() if connection.vendor == "sqlite" else PostgreSQL()
