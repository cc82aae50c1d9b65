from django.apps import AppConfig
from django.db.models.signals import m2m_changed, post_migrate
from django.utils.translation import gettext_lazy


class BalanceConfig(AppConfig):
    name = "matches.balance"
    verbose_name = gettext_lazy("Balance")

    def ready(self) -> None:

        from accounts.models import User  # noqa: PLC0415
        from matches.balance.group import admit_designers, keep_group  # noqa: PLC0415

        post_migrate.connect(keep_group, sender=self)
        m2m_changed.connect(admit_designers, sender=User.groups.through)
