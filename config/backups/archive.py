"""A backup is a zip of the database and a manifest, which holds the secret key."""

import os
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
from django.conf import settings
from django.core.management.base import CommandError
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from config.backups.databases import DamagedError, Database, SQLite
from config.environment import keeping_data_in
from config.newer_data import is_newer
from config.secret_key import private_file

_FORMAT = 1
_MANIFEST = "manifest.json"
_NEWER = "{} was made by a newer version of ib-lol talk. Upgrade first."


class _EmptyError(CommandError):
    def __init__(self) -> None:
        name = connection.settings_dict["NAME"]
        super().__init__(f"There is nothing to back up in {name}. Check IBLOL_DATA_DIR and DATABASE_URL.")


class _AnyManifest(msgspec.Struct):
    format: int


class Manifest(_AnyManifest):
    made_at: datetime
    vendor: str
    migrations: list[tuple[str, str]]
    secret_key: str


def back_up(database: Database, file: Path) -> None:
    if os.path.lexists(file):
        raise CommandError(f"{file} already exists. Choose another name.")
    if not database.exists():
        raise _EmptyError
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".iblol-") as folder:
        copy, draft, made_at = Path(folder, database.member), Path(folder, "draft"), timezone.now()
        database.dump(copy)
        if not connection.introspection.table_names():  # Any command may have left an empty file.
            raise _EmptyError
        migrations = list(MigrationRecorder(connection).applied_migrations())
        manifest = Manifest(_FORMAT, made_at, database.vendor, migrations, settings.SECRET_KEY)
        with private_file(draft) as output, ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(_MANIFEST, msgspec.json.encode(manifest))
            archive.write(copy, database.member)
        _publish(draft, file)


def restore(database: Database, file: Path) -> tuple[Manifest, Path | None]:
    """Return the backup's manifest, and the path where the replaced data was kept, if there was any."""
    with keeping_data_in(settings.DATA_DIR):
        scratch = tempfile.TemporaryDirectory(dir=settings.DATA_DIR)
    with scratch as folder:
        copy, key = Path(folder, database.member), Path(folder, "secret_key")
        manifest = _unpack(database, file, copy)
        if database.is_in_use():
            raise CommandError("The database is in use. Stop every server, and any other client, first.")
        with private_file(key) as output:
            output.write(manifest.secret_key.encode())
        kept = _keep(database)
        database.load(copy)
        if not os.environ.get("SECRET_KEY"):
            key.replace(settings.DATA_DIR / key.name)
    return manifest, kept


@contextmanager
def explained(doing: str) -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        raise CommandError(f"Cannot use the database: {error}") from error
    except OSError as error:
        raise CommandError(f"Cannot {doing}: {error.strerror or error}.") from error


def _unpack(database: Database, file: Path, copy: Path) -> Manifest:
    try:
        with ZipFile(file) as archive:
            text = archive.read(_MANIFEST)
            if msgspec.json.decode(text, type=_AnyManifest).format > _FORMAT:
                raise CommandError(_NEWER.format(file))
            manifest = msgspec.json.decode(text, type=Manifest)
            _require_fit(manifest, database, file)
            with archive.open(database.member) as packed, private_file(copy) as output:
                shutil.copyfileobj(packed, output)  # Checks its CRC.
    except (BadZipFile, EOFError, KeyError, RuntimeError, msgspec.DecodeError, zlib.error) as error:
        raise CommandError(f"{file} is damaged, or was not made by `iblol backup`: {error}") from error
    return manifest


def _require_fit(manifest: Manifest, database: Database, file: Path) -> None:
    if is_newer(manifest.migrations):
        raise CommandError(_NEWER.format(file))
    if manifest.vendor != database.vendor:
        raise CommandError(
            f"{file} holds a {manifest.vendor} database, but this site uses {database.vendor}. "
            "Check DATABASE_URL."
        )
    if os.environ.get("SECRET_KEY", "") not in {"", manifest.secret_key}:
        raise CommandError(
            "SECRET_KEY is not the backup's key, so every guest would lose their matches. "
            f"Unset it, or set it to the key in the backup's {_MANIFEST}."
        )


def _keep(database: Database) -> Path | None:
    kept: Path = settings.DATA_DIR / f"before-restore-{timezone.localtime():%Y%m%d-%H%M%S-%f}.zip"
    try:
        back_up(database, kept)
    except _EmptyError:
        return None
    except DamagedError:
        assert isinstance(database, SQLite)
        kept = kept.with_suffix(".damaged")
        database.copy_files(kept)
        (kept / "secret_key").write_text(settings.SECRET_KEY)
    finally:
        if isinstance(database, SQLite):
            connection.close()  # Its file is about to be replaced.
    return kept


def _publish(draft: Path, file: Path) -> None:
    """Put the finished file in place atomically, and never over another file."""
    try:
        file.hardlink_to(draft)
    except FileExistsError:
        raise
    except OSError:  # Memory sticks and some network drives have no links.
        file.touch(exist_ok=False)
        draft.replace(file)
