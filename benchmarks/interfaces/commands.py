"""Each command as a person runs it: a new process, from its start to its exit."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from benchmarks.harness.program import new_tokens
from benchmarks.harness.server import Server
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
    runs_of_bots = ("climb", "--only", "easy", "--runs", 4 * scale)
    yield (
        "engine climb, s",
        f"{4 * scale} runs",
        python_seconds("-m", "engine", *runs_of_bots, succeeds=False),
    )
    yield "engine health, s", f"--quick {scale}", python_seconds("-m", "engine", *health, succeeds=False)


def bot_commands(server: Server, scale: int) -> Iterator[Figure]:
    """A bot's way from its file to the running site."""
    file, games = server.data_dir / "mybot.py", f"{2 * scale} games"
    yield "engine new-bot, s", "", python_seconds("-m", "engine", "new-bot", file)
    terms = ("--format", "brawl", "--games", 2 * scale, "--seed", 1)
    duel = ("duel", "--blue", file, "--red", "easy", *terms)
    yield "engine duel of a bot's file, s", games, python_seconds("-m", "engine", *duel)
    (token,) = new_tokens(server, ["막타기계"])
    with patch.dict(os.environ, IBLOL_TOKEN=token):
        online = python_seconds(
            "-m", "engine", "online", file, "--site", server.url, "--opponent", "easy", *terms
        )
    yield "engine online, s", games, online


def site_commands(folder: Path, scale: int, *, stored: str, items: str) -> Iterator[Figure]:
    """`balance.xlsx` in the folder differs from the draft."""
    backup = folder / "backup.zip"
    runs: list[tuple[str, str, tuple[str | Path | int, ...]]] = [
        ("check", stored, ()),
        ("createsuperuser", stored, ("--noinput", "--username", "관리인")),
        ("token", stored, ("막타기계",)),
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
