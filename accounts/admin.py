"""Players and groups. Whatever could hand over an account or its rights takes a superuser."""

import re
from typing import Any

from allauth.account import admin as _registers_addresses  # noqa: F401
from allauth.account.models import EmailAddress
from django.contrib import admin, messages
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db.models import F, Q, QuerySet
from django.db.models.lookups import Exact
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext, gettext_lazy

from accounts.forms import NicknameField, forget_old_addresses
from accounts.groups import group_label
from accounts.models import BOT_MARK, User, guest_number
from accounts.naming import check_name
from accounts.nicknames import normalize_nickname
from accounts.paging import KeysFirstChangeList
from accounts.permission_fields import TranslatedPermissions
from accounts.signals import NotDoneError, ban_switched

# An address added to somebody's account there would receive their reset links.
admin.site.unregister(EmailAddress)
admin.site.unregister(Group)


class PlayerForm(UserChangeForm):  # type: ignore[type-arg]
    class Meta:
        # Django's own field for names would alter ㅋㅋ.
        field_classes = {"username": NicknameField}

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if name != self.instance.username:
            check_name(name, self.instance)
            self.instance.hidden_name = ""
        return name


def players_called(text: str) -> Q:
    """Match players by part of a nickname, or by the name that a guest is shown under."""
    text = normalize_nickname(text.strip()).removeprefix(BOT_MARK).strip()
    if guest := re.fullmatch(r"(?:손님|guest) *([0-9]{4})", text, re.IGNORECASE):
        return Q(Exact(guest_number(F("pk")), int(guest[1])), is_guest=True)
    text = re.sub(r" ?\((?:손님|guest)\)$", "", text)
    return Q(username__icontains=text, is_guest=False) | Q(guest_name__icontains=text)


def _is_superuser(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and request.user.is_superuser


def _is_outranked(request: HttpRequest, player: User | None) -> bool:
    return player is not None and (player.is_staff or player.is_superuser) and not _is_superuser(request)


def _is_protected(request: HttpRequest, player: User) -> bool:
    return not isinstance(request.user, User) or player.is_protected_from(request.user)


@admin.register(Group)
class SuperusersGroupAdmin(TranslatedPermissions, GroupAdmin):
    """Whoever could edit a group could give their own group every permission."""

    list_display = ("label",)

    @admin.display(description=gettext_lazy("Name"), ordering="name")
    def label(self, group: Group) -> str:
        return group_label(group)

    def has_change_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return _is_superuser(request)

    has_add_permission = has_delete_permission = has_change_permission


@admin.register(User)
class PlayerAdmin(TranslatedPermissions, UserAdmin):  # type: ignore[type-arg]
    form = PlayerForm
    actions = ("ban", "unban")
    list_display = ("__str__", "email", "is_guest", "is_active", "date_joined", "matches")
    list_filter = ("is_guest", "is_bot", "is_active", "is_staff")
    list_per_page = 50
    search_fields = ("username", "email")
    ordering = ("-date_joined",)

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> list[Any]:
        if obj and obj.is_bot:  # It never signs in, so it has no password, address or rights.
            return [
                (None, {"fields": ("username", "owner", "date_joined", "matches", "sanctions", "is_active")})
            ]
        password = ("password",) if _is_superuser(request) else ()
        permissions = ("user_permissions",) if _is_superuser(request) else ()
        return [
            (None, {"fields": ("username", *password, "email", "is_guest", "date_joined", "last_login")}),
            (None, {"fields": ("matches", "sanctions", "owned_bots")}),
            (None, {"fields": ("is_active", "is_staff", "is_superuser", "groups", *permissions)}),
        ]

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[KeysFirstChangeList]:
        return KeysFirstChangeList

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        if term := search_term.strip():
            queryset = queryset.filter(players_called(term) | Q(email__icontains=term))
        return queryset, False

    @admin.display(description=gettext_lazy("Matches"))
    def matches(self, player: User) -> str:
        url = reverse("admin:matches_match_changelist", query={"player": player.pk})
        return format_html('<a href="{}">{}</a>', url, gettext("Show matches"))

    @admin.display(description=gettext_lazy("Bot accounts"))
    def owned_bots(self, player: User) -> str:
        links = [(reverse("admin:accounts_user_change", args=[bot.pk]), bot) for bot in player.bots.all()]
        return format_html_join(", ", '<a href="{}">{}</a>', links) or "-"

    @admin.display(description=gettext_lazy("sanctions"))
    def sanctions(self, player: User) -> str:
        url = reverse("admin:reports_sanction_player", args=[player.pk])
        return format_html(
            '<a href="{}">{}</a>', url, gettext("Mute, rename or ban, and see earlier sanctions")
        )

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        facts: tuple[str, ...] = ("is_guest", "date_joined", "last_login", "matches", "sanctions")
        facts += ("owner", "owned_bots")
        if not _is_superuser(request):
            facts += ("email", "is_staff", "is_superuser", "groups", "user_permissions")
        if not self.has_ban_permission(request) or (obj and _is_protected(request, obj)):
            facts += ("is_active",)
        return (*facts, "username") if obj and obj.is_guest else facts

    def save_model(self, request: HttpRequest, obj: User, form: PlayerForm, change: bool) -> None:
        # Only what was edited, so that a sanction imposed meanwhile stays.
        columns = {field.name for field in obj._meta.concrete_fields} & set(form.changed_data) - {"is_active"}
        obj.save(update_fields=columns | ({"hidden_name"} if "username" in columns else set()))
        if "is_active" in form.changed_data:
            try:
                ban_switched.send(User, player=obj, by=request.user, banned=not obj.is_active)
            except NotDoneError as refusal:
                self.message_user(request, refusal.args[0], messages.WARNING)
        if "email" in form.changed_data:
            forget_old_addresses(obj)

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> HttpResponse:  # noqa: A002
        if not _is_superuser(request):
            raise PermissionDenied
        return super().user_change_password(request, id, form_url)

    def has_view_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return super().has_view_permission(request, obj) or self.has_ban_permission(request)

    def has_ban_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.ban_user")

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return not _is_outranked(request, obj) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return not _is_outranked(request, obj) and super().has_delete_permission(request, obj)

    def has_add_permission(self, request: HttpRequest) -> bool:
        """Players sign themselves up."""
        return False

    @admin.action(description=gettext_lazy("Ban the selected players"), permissions=["ban"])
    def ban(self, request: HttpRequest, players: QuerySet[User]) -> None:
        self._set_active(request, players, gettext("Players banned: %(count)d"), active=False)

    @admin.action(description=gettext_lazy("Unban the selected players"), permissions=["ban"])
    def unban(self, request: HttpRequest, players: QuerySet[User]) -> None:
        self._set_active(request, players, gettext("Players unbanned: %(count)d"), active=True)

    def _set_active(self, request: HttpRequest, players: QuerySet[User], done: str, *, active: bool) -> None:
        selected = list(players.exclude(is_active=active))
        allowed = [player for player in selected if not _is_protected(request, player)]
        for player in allowed:
            ban_switched.send(User, player=player, by=request.user, banned=not active)
            self.log_change(request, player, "Unbanned." if active else "Banned.")
        if len(allowed) < len(selected):
            refusal = gettext("Only a superuser can ban or unban staff, and nobody can ban a superuser.")
            self.message_user(request, refusal, messages.WARNING)
        if allowed or not selected:
            self.message_user(request, done % {"count": len(allowed)})
