"""The secret key that an installation makes for itself."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.core.exceptions import ImproperlyConfigured

from config.environment import keeping_data_in


def stored_secret_key(path: Path) -> str:
    with keeping_data_in(path.parent):
        if not path.exists():
            _create(path)
        key = path.read_text(errors="replace").strip()
    if not key or not key.isprintable():
        raise ImproperlyConfigured(
            f"{path} is empty or damaged. Put back the secret_key from a backup's manifest.json, or delete "
            "the file to get a new key, which signs everybody out and costs guests their matches."
        )
    return key


@contextmanager
def private_file(path: Path) -> Iterator[IO[bytes]]:
    path.touch(mode=0o600)
    with path.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())  # Or a power cut could leave the name without the content.


def _create(path: Path) -> None:
    # A hard link publishes the whole key or fails, so processes that start together agree on one.
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        with private_file(draft) as file:
            file.write(secrets.token_urlsafe(50).encode())
        with suppress(FileExistsError):
            path.hardlink_to(draft)
