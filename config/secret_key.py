"""The secret key that an installation makes for itself."""

import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from config.environment import unusable


def stored_secret_key(path: Path) -> str:
    try:
        if not path.exists():
            _create(path)
        return path.read_text().strip()
    except OSError as error:
        raise unusable(path.parent, error) from error


def _create(path: Path) -> None:
    # A hard link publishes the whole key or fails, so processes that start together agree on one.
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_urlsafe(50))
        with suppress(FileExistsError):
            path.hardlink_to(draft)
