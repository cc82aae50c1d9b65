"""Each command as a person runs it: a new process, from its start to its exit."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from benchmarks.interfaces.timing import Figure, python_seconds


def engine_commands(folder: Path, scale: int) -> Iterator[Figure]:
    scenario, turns = folder / "scenario.json", 40 * scale
    scenario.write_text(json.dumps({"turns": [[["MV_DODGE", "WAIT"]] * 2] * turns}))
    runs: list[tuple[str, tuple[str | Path | int, ...]]] = [
        (f"{turns} turns", ("play", scenario)),
        (f"{10 * scale} games", ("duel", "--blue", "easy", "--red", "normal", "--games", 10 * scale)),
        (
            f"{4 * scale} matches",
            ("fit", "--rounds", 1, "--matches", 4 * scale, "--out", folder / "fitted.json"),
        ),
        ("none unproven", ("prove", "--out", folder / "proofs.json")),
    ]
    for size, arguments in runs:
        yield f"engine {arguments[0]}, s", size, python_seconds("-m", "engine", *arguments)
    health = ("health", "--only", "endings", "--quick", scale, "--standard", 1)
    yield "engine health, s", f"--quick {scale}", python_seconds("-m", "engine", *health, succeeds=False)


def site_commands(folder: Path, scale: int, *, stored: str, items: str) -> Iterator[Figure]:
    """`balance.xlsx` in the folder differs from the draft."""
    backup = folder / "backup.zip"
    runs: list[tuple[str, str, tuple[str | Path | int, ...]]] = [
        ("check", stored, ()),
        ("createsuperuser", stored, ("--noinput", "--username", "관리인")),
        ("balance import", items, (folder / "balance.xlsx",)),
        ("balance check", items, ()),
        ("balance export", items, (folder / "exported.xlsx",)),
        ("balance publish", items, ()),
        ("challenges verify", f"{2 * scale} days", ("--days", 2 * scale)),
        ("backup", stored, (backup,)),
    ]
    for name, size, arguments in runs:
        yield f"iblol {name}, s", size, python_seconds("manage.py", *name.split(), *arguments)
    with patch.dict(os.environ, IBLOL_DATA_DIR=str(folder / "restored")):
        restoring = python_seconds("manage.py", "restore", backup)
    yield "iblol restore, s", stored, restoring
