"""Tells a database or a backup that a later version has migrated."""

from collections.abc import Iterable

from django.db.migrations.loader import MigrationLoader


def is_newer(applied_migrations: Iterable[tuple[str, str]]) -> bool:
    return not set(applied_migrations) <= set(MigrationLoader(None).disk_migrations)
