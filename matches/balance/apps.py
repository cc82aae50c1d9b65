from django.apps import AppConfig
from django.utils.translation import gettext_lazy

from matches.balance.group import DESIGNERS


class BalanceConfig(AppConfig):
    name = "matches.balance"
    verbose_name = gettext_lazy("Balance")

    def ready(self) -> None:
        from accounts.groups import ship_group  # noqa: PLC0415

        ship_group(self, DESIGNERS, "balance")
