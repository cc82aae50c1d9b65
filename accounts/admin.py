import re
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.db.models import F, Q, QuerySet
from django.db.models.lookups import Exact
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext, gettext_lazy

from accounts.forms import NicknameField
from accounts.models import User, guest_number
from accounts.nicknames import normalize_nickname
from accounts.paging import KeysFirstChangeList


class PlayerForm(UserChangeForm):  # type: ignore[type-arg]
    class Meta:
        # Django's own field for names would alter ㅋㅋ.
        field_classes = {"username": NicknameField}


def players_called(text: str) -> Q:
    """By part of a nickname, however it is typed, or by the name that a guest is shown under."""
    text = normalize_nickname(text.strip())
    if guest := re.fullmatch(r"(?:손님|guest) *([0-9]{4})", text, re.IGNORECASE):
        return Q(Exact(guest_number(F("pk")), int(guest[1])), is_guest=True)
    return Q(username__icontains=text, is_guest=False)


def _is_superuser(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and request.user.is_superuser


def _is_protected(request: HttpRequest, player: User) -> bool:
    """From a ban that would lock the site's own people out. One who is banned can always be let back in."""
    return player.is_active and (player.is_superuser or player.pk == request.user.pk)


@admin.register(User)
class PlayerAdmin(UserAdmin):  # type: ignore[type-arg]
    form = PlayerForm
    actions = ("ban", "unban")
    list_display = ("__str__", "email", "is_guest", "is_active", "date_joined", "matches")
    list_filter = ("is_guest", "is_active", "is_staff")
    list_per_page = 50
    search_fields = ("username", "email")
    ordering = ("-date_joined",)
    fieldsets = (
        (None, {"fields": ("username", "password", "email", "is_guest", "date_joined", "last_login")}),
        (None, {"fields": ("matches",)}),
        (None, {"fields": ("is_active", "is_staff", "is_superuser", "groups", "user_permissions")}),
    )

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

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        facts: tuple[str, ...] = ("is_guest", "date_joined", "last_login", "matches")
        if not _is_superuser(request):
            facts += ("is_staff", "is_superuser", "groups", "user_permissions")
        if obj and _is_protected(request, obj):
            facts += ("is_active",)
        return (*facts, "username") if obj and obj.is_guest else facts

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """A moderator who could set a superuser's password would be one."""
        outranked = obj is not None and obj.is_staff and not _is_superuser(request)
        return not outranked and super().has_change_permission(request, obj)

    def has_add_permission(self, request: HttpRequest) -> bool:
        """Players sign themselves up."""
        return False

    @admin.action(description=gettext_lazy("Ban the selected players"), permissions=["change"])
    def ban(self, request: HttpRequest, players: QuerySet[User]) -> None:
        active = list(players.filter(is_active=True))
        banned = [player for player in active if not _is_protected(request, player)]
        if len(banned) < len(active):
            self.message_user(request, gettext("You cannot ban yourself or a superuser."), messages.WARNING)
        self._set_active(request, banned, active=False)
        self.message_user(request, gettext("Players banned: %(count)d") % {"count": len(banned)})

    @admin.action(description=gettext_lazy("Unban the selected players"), permissions=["change"])
    def unban(self, request: HttpRequest, players: QuerySet[User]) -> None:
        banned = list(players.filter(is_active=False))
        self._set_active(request, banned, active=True)
        self.message_user(request, gettext("Players unbanned: %(count)d") % {"count": len(banned)})

    def _set_active(self, request: HttpRequest, players: list[User], *, active: bool) -> None:
        # One by one, because it is saving that closes a player's sockets and gives up their match.
        for player in players:
            player.is_active = active
            player.save(update_fields=["is_active"])
            self.log_change(request, player, "Unbanned." if active else "Banned.")
