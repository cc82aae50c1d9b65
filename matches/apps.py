from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy


class MatchesConfig(AppConfig):
    name = "matches"
    verbose_name = gettext_lazy("Matches")

    def ready(self) -> None:
        from accounts.groups import ship_group  # noqa: PLC0415

        for package in ("service", "ladder", "challenges"):
            import_module(f"matches.{package}.receivers")
        players = ("accounts.view_user", "accounts.ban_user")
        ship_group(self, "Moderators", *players, "matches.view_match", "matches.end_match")
