from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management.base import CommandError

from config.server import startup


class Command(createsuperuser.Command):
    help = "Creates an admin, and first the database if the server has never run."
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        # Django would only print a note, and exit as if it had succeeded.
        if options["interactive"] and not self.stdin.isatty():
            raise CommandError(
                "No admin was made: there is no terminal to ask in. "
                "Set DJANGO_SUPERUSER_PASSWORD and add --noinput --username NICKNAME."
            )
        startup.migrate()
        super().handle(*args, **options)
