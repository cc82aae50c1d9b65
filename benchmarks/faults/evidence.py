"""The folder of a run, which is kept if the run fails. It is the servers' data folder too."""

import subprocess
from pathlib import Path

import msgspec

from benchmarks.faults.ledger import Audit, Ledgers, stamped
from benchmarks.harness.server import Server
from benchmarks.harness.services import Postgres, find_postgres


class Evidence:
    def __init__(self, folder: Path) -> None:
        self.folder, self.ledgers_path = folder, folder / "ledgers.json"
        self._events: list[str] = []

    def note(self, text: str) -> None:
        self._events.append(line := stamped(text))
        self._append("kills.txt", f"{line}\n")

    def keep_logs(self, servers: list[Server]) -> None:
        """A server's own log begins anew with each start."""
        for server in servers:
            self._append(f"port-{server.port}.log", f"{server.log}{stamped('(killed)')}\n")

    def keep_ledgers(self, ledgers: Ledgers) -> None:
        self.ledgers_path.write_bytes(msgspec.json.encode(ledgers))

    def keep_findings(self, audit: Audit, ledgers: Ledgers) -> None:
        """A file for each match, party or run: what is wrong, its ledger among the kills, and its rows."""
        for journal in ledgers.journals:
            if found := [
                f"{each.check}: {each.detail}" for each in audit.findings if each.code == journal.code
            ]:
                parts = found, sorted(journal.lines + self._events), audit.stored[journal.code]
                self._append(f"failed-{journal.code}.txt", "\n\n".join(map("\n".join, parts)) + "\n")

    def keep_database(self, database: Postgres) -> None:
        programs = find_postgres()
        assert programs
        subprocess.run(
            [programs / "pg_dump", "--file", self.folder / "database.sql", database.url], check=True
        )

    def _append(self, name: str, text: str) -> None:
        with (self.folder / name).open("a", encoding="utf-8") as file:
            file.write(text)
