from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy, gettext_noop


class MatchesConfig(AppConfig):
    name = "matches"
    verbose_name = gettext_lazy("Matches")

    def ready(self) -> None:
        from accounts.groups import ship_group  # noqa: PLC0415
        from accounts.reserved import reserve_names  # noqa: PLC0415
        from matches.screen.names import stand_in_names  # noqa: PLC0415

        reserve_names(stand_in_names)
        for package in ("service", "ladder", "challenges", "reports"):
            import_module(f"matches.{package}.receivers")
        players = ("accounts.view_user", "accounts.ban_user")
        ship_group(
            self, gettext_noop("Moderators"), *players, "matches.view_match", "matches.end_match", "reports"
        )
