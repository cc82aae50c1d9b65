"""The group that can do all of balance, and nothing else."""

from typing import Any

from django.apps import AppConfig
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import connections

from accounts.models import User

DESIGNERS = "balance designer"


def keep_group(app_config: AppConfig, using: str, **_signal: Any) -> None:
    """After each migration, so that it also gets the permissions of new tables."""
    if Group._meta.db_table not in connections[using].introspection.table_names():
        return
    # Django's own receiver does this too, but after this one.
    create_permissions(app_config, verbosity=0, using=using)
    group, _is_new = Group.objects.using(using).get_or_create(name=DESIGNERS)
    group.permissions.add(*Permission.objects.using(using).filter(content_type__app_label="balance"))


def admit_designers(instance: User | Group, action: str, pk_set: set[int] | None, **_signal: Any) -> None:
    """Joining the group opens the admin's door too."""
    if action != "post_add" or not pk_set:
        return
    joined = pk_set if isinstance(instance, Group) else {instance.pk}
    User.objects.filter(pk__in=joined, groups__name=DESIGNERS, is_guest=False).update(is_staff=True)
