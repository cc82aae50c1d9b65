"""The life of a place in the queue."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from engine import Patch
from matches import service
from matches.core.models import Seat, Ticket
from matches.core.patches import current_patch
from matches.ladder.ratings import rating_of
from matches.lobby.whereabouts import COMMITTED
from matches.runtime import db_clock

PAIRED_IF_SEEN_WITHIN = timedelta(seconds=5)
# A phone's 30 s in another app, and time to reconnect.
KEPT_UNSEEN_FOR = timedelta(seconds=45)


@service.seating()
def join(*, player: User, game_format: str, rated: bool) -> Ticket | None:
    """Queue the player, or return None if in a ready room or match. The same terms keep the place."""
    if (match := service.live_match(player.pk)) and match.status in COMMITTED:
        return None
    same = standing().filter(player=player, format=game_format, rated=rated).first()
    ticket = same or Ticket(player=player, format=game_format, rated=rated, created_at=db_clock.now())
    ticket.rating, ticket.seen_at = rating_of(player.pk, game_format).mean, db_clock.now()
    ticket.save()
    return ticket


@service.seating()
def withdraw(player_id: int) -> None:
    Ticket.objects.filter(player=player_id).delete()


def standing(patch: Patch | None = None) -> QuerySet[Ticket]:
    """Return the valid tickets. One is void once an invitation puts its holder in a ready room."""
    committed = Seat.objects.filter(player=OuterRef("player"), live=True, match__status__in=COMMITTED)
    return Ticket.objects.filter(
        ~Exists(committed),
        seen_at__gt=db_clock.now() - KEPT_UNSEEN_FOR,
        player__is_active=True,
        format__in=list((patch or current_patch()).balance.formats),
    )


def pairable() -> QuerySet[Ticket]:
    return standing().filter(seen_at__gt=db_clock.now() - PAIRED_IF_SEEN_WITHIN)


def keep_up(present: Collection[int]) -> None:
    """Note who is still waiting, and remove the tickets that no longer stand."""
    if present:
        with service.seating():
            Ticket.objects.filter(player__in=present).update(seen_at=db_clock.now())
    lapsed = Ticket.objects.exclude(pk__in=standing())
    if lapsed.exists():  # An idle site takes no write lock.
        with service.seating():
            lapsed.delete()
