from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from config.backups import archive, databases


class Command(BaseCommand):
    help = "Writes the database and the secret key to a new file. The site may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a zip file, which must not exist yet")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with archive.explained(f"write {file}"):
            archive.back_up(databases.configured(), file)
        self.stdout.write(f"Backed up to {file}. It holds the secret key, so keep it private.")
