from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import connections
from django.db.migrations.recorder import MigrationRecorder

from config.newer_data import is_newer


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        # Django would find nothing to do, and the site would then write over formats that it does not know.
        if is_newer(MigrationRecorder(connections[options["database"]]).applied_migrations()):
            raise CommandError(
                "This database has been upgraded by a newer version of ib-lol talk. "
                "Run that version, or restore a backup from before the upgrade."
            )
        super().handle(*args, **options)
