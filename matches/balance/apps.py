from django.apps import AppConfig
from django.utils.translation import gettext_lazy, gettext_noop

# The group that can do all of balance, and nothing else.
DESIGNERS = gettext_noop("balance designer")


class BalanceConfig(AppConfig):
    name = "matches.balance"
    verbose_name = gettext_lazy("Balance")

    def ready(self) -> None:
        from accounts.groups import ship_group  # noqa: PLC0415

        ship_group(self, DESIGNERS, "balance")
