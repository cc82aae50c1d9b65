"""The admin's lists of permissions and groups, in its user's language."""

from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext

from accounts.groups import group_label


class PermissionsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    """Django stores the names of permissions in English."""

    def label_from_instance(self, obj: Permission) -> str:
        action = {
            "add": gettext("Add"),
            "change": gettext("Change"),
            "delete": gettext("Delete"),
            "view": gettext("View"),
            "ban": gettext("Ban and unban"),
            "end": gettext("End a stuck match"),
            "design": gettext("Simulate, import and publish; edit the stages and the climb"),
        }.get(obj.codename.partition("_")[0], obj.name)
        app = apps.get_app_config(obj.content_type.app_label).verbose_name
        # "design" is about more than the table that holds it.
        table = app if obj.codename == "design" else capfirst(obj.content_type.name)
        return " | ".join(dict.fromkeys(map(str, (app, table, action))))


def _working_permissions() -> QuerySet[Permission]:
    """Django makes four for every table, but only those of the admin's pages allow anything."""
    wanted = Q(codename="design")
    for model in apps.get_models():
        # The stages' pages ask for "design" alone.
        if admin.site.is_registered(model) and model._meta.app_label != "challenges":
            wanted |= Q(
                content_type__app_label=model._meta.app_label, content_type__model=model._meta.model_name
            )
    return Permission.objects.filter(wanted).select_related()


class GroupsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Group) -> str:
        return group_label(obj)


class TranslatedPermissions(admin.ModelAdmin):  # type: ignore[type-arg]
    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:  # noqa: ANN401
        if db_field.related_model is Permission:
            kwargs |= {"form_class": PermissionsField, "queryset": _working_permissions()}
        elif db_field.related_model is Group:
            kwargs["form_class"] = GroupsField
        return super().formfield_for_manytomany(db_field, request, **kwargs)
