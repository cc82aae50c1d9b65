from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.utils import timezone

from config.backups import archive, databases


class Command(BaseCommand):
    help = "Replaces the database and the secret key with a backup's, and keeps a copy of the old ones."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="made by `iblol backup`")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with archive.explained(f"restore {file}"):
            manifest, kept = archive.restore(databases.configured(), file)
        made_at = timezone.localtime(manifest.made_at)
        self.stdout.write(f"Restored the site as of {made_at:%Y-%m-%d %H:%M:%S %Z}.")
        if kept:
            self.stdout.write(f"What it replaced is kept in {kept}.")
