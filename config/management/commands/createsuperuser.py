from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from config.server import startup


class Command(createsuperuser.Command):
    help = "Creates an admin, and first the database if the server has never run."
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        startup.migrate()
        super().handle(*args, **options)
