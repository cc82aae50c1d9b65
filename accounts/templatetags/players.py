from dataclasses import dataclass

from django import template
from django.http import HttpRequest

from accounts import blocks
from accounts.models import PREFERENCES, User
from accounts.preferences import WORDING

register = template.Library()


@dataclass(frozen=True)
class Switch:
    label: str
    help: str
    on: bool


@register.simple_tag
def preferences_of(request: HttpRequest | str) -> dict[str, Switch]:
    """A visitor gets the defaults, as does an error page that has no request."""
    user = getattr(request, "user", None)
    player = user if isinstance(user, User) else User()
    return {
        name: Switch(str(WORDING[name][0]), str(WORDING[name][1]), getattr(player, name))
        for name in PREFERENCES
    }


@register.filter
def has_blocked(user: User, other: User) -> bool:
    return blocks.has_blocked(user.pk, other.pk)
