"""Groups that the site ships. Joining one also makes a member staff."""

from functools import partial
from typing import Any

from django.apps import AppConfig, apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import connections
from django.db.models import Q
from django.db.models.signals import m2m_changed, post_migrate
from django.utils.translation import gettext

from accounts.models import User

_shipped: set[str] = set()


def group_label(group: Group) -> str:
    """A shipped group is stored under its English name, which the docs use."""
    label = gettext(group.name) if group.name in _shipped else group.name
    return label if label == group.name else f"{label} ({group.name})"


def ship_group(app: AppConfig, name: str, *permissions: str) -> None:
    """Call this from `ready`. A permission is "app.codename", or "app" for all of that app's."""
    _shipped.add(name)
    post_migrate.connect(partial(_keep_group, name, permissions), sender=app, weak=False)
    m2m_changed.connect(partial(_make_members_staff, name), sender=User.groups.through, weak=False)


def _keep_group(name: str, permissions: tuple[str, ...], using: str, **_signal: Any) -> None:
    """Runs after each migration, so that the group also gets the permissions of new tables."""
    if Group._meta.db_table not in connections[using].introspection.table_names():
        return
    wanted = Q()
    for label, _dot, codename in (each.partition(".") for each in permissions):
        # Django's own receiver does this too, but after this one.
        create_permissions(apps.get_app_config(label), verbosity=0, using=using)
        wanted |= Q(content_type__app_label=label) & (Q(codename=codename) if codename else Q())
    group, _is_new = Group.objects.using(using).get_or_create(name=name)
    group.permissions.add(*Permission.objects.using(using).filter(wanted))


def _make_members_staff(
    name: str, instance: User | Group, action: str, pk_set: set[int] | None, **_signal: Any
) -> None:
    if action != "post_add" or not pk_set:
        return
    joined = pk_set if isinstance(instance, Group) else {instance.pk}
    User.objects.filter(pk__in=joined, groups__name=name, is_guest=False).update(is_staff=True)
