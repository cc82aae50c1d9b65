from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy


class MatchesConfig(AppConfig):
    name = "matches"
    verbose_name = gettext_lazy("Matches")

    def ready(self) -> None:
        import_module("matches.receivers")
