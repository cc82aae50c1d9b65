"""Django in this process, on the data of a server under test."""

import os
from pathlib import Path

import django

from benchmarks.harness.server import OWN_SETTINGS


def set_up_django(folder: Path) -> None:
    """On the folder, never on a real site's data. Import models only afterwards."""
    for name in list(filter(OWN_SETTINGS.fullmatch, os.environ)):
        del os.environ[name]
    os.environ.update(IBLOL_DATA_DIR=str(folder), DJANGO_SETTINGS_MODULE="config.settings")
    django.setup()


def use_data_in(folder: Path) -> None:
    """Set Django up, with its tables."""
    set_up_django(folder)

    from config.server import startup  # noqa: PLC0415

    startup.migrate()
