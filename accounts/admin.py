from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.http import HttpRequest

from accounts.forms import NicknameField
from accounts.models import User


class PlayerForm(UserChangeForm):  # type: ignore[type-arg]
    class Meta:
        # Django's own field for names would alter ㅋㅋ.
        field_classes = {"username": NicknameField}


@admin.register(User)
class PlayerAdmin(UserAdmin):  # type: ignore[type-arg]
    form = PlayerForm
    list_display = ("__str__", "email", "is_guest", "is_active", "date_joined")
    list_filter = ("is_guest", "is_active", "is_staff")
    search_fields = ("username", "email")
    ordering = ("-date_joined",)
    fieldsets = (
        (None, {"fields": ("username", "password", "email", "is_guest", "date_joined", "last_login")}),
        (None, {"fields": ("is_active", "is_staff", "is_superuser", "groups", "user_permissions")}),
    )

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        facts = ("is_guest", "date_joined", "last_login")
        return (*facts, "username") if obj and obj.is_guest else facts

    def has_add_permission(self, request: HttpRequest) -> bool:
        """Players sign themselves up."""
        return False
