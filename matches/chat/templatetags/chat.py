from collections.abc import Iterable
from datetime import timedelta

from django import template
from django.utils import timezone

from matches.chat.access import ORIGINS_WITH_CHAT
from matches.chat.models import KEPT_DAYS, MAX_LENGTH
from matches.chat.posting import too_long
from matches.core.models import Match, Seat

register = template.Library()


@register.simple_tag
def chat_limits() -> dict[str, object]:
    return {"length": MAX_LENGTH, "too_long": too_long(), "days": KEPT_DAYS}


@register.simple_tag
def match_has_chat(match: Match, seats: Iterable[Seat]) -> bool:
    """The page of an old match has nobody on it to talk to, and a bot account reads no chat."""
    if not match.is_in_party and any(seat.player and seat.player.is_bot for seat in seats):
        return False
    is_recent = not match.finished_at or timezone.now() - match.finished_at < timedelta(days=1)
    return match.origin in ORIGINS_WITH_CHAT and is_recent
