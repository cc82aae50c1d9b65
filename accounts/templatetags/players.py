from dataclasses import dataclass

from django import template
from django.http import HttpRequest
from django.urls import reverse

from accounts import blocks
from accounts.adapter import keeping_next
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


@register.simple_tag(takes_context=True)
def url_and_back(context: template.Context, name: str) -> str:
    """The address of a page for signing in or up, which then returns to where the visitor was."""
    request: HttpRequest = context["request"]
    here = request.resolver_match.url_name if request.resolver_match else None
    if here is None or here == "home" or here.startswith("account_"):
        return keeping_next(request, reverse(name))
    return reverse(name, query={"next": request.get_full_path()})


@register.filter
def has_blocked(user: User, other: User) -> bool:
    return blocks.has_blocked(user.pk, other.pk)
