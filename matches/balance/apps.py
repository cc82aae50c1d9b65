from django.apps import AppConfig
from django.utils.translation import gettext_lazy


class BalanceConfig(AppConfig):
    name = "matches.balance"
    verbose_name = gettext_lazy("Balance")
