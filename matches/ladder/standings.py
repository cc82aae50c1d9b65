"""The order of a format's ladder: established players by rating, then the provisional ones, unranked."""

from dataclasses import dataclass

from django.db.models import Exists, Q, QuerySet

from accounts.models import UNLISTED, User
from matches.ladder.models import PROVISIONAL_MATCHES, Rating

PAGE_SIZE = 50
_ESTABLISHED = Q(matches__gte=PROVISIONAL_MATCHES)
_UNLISTED = User.objects.filter(UNLISTED)


@dataclass(frozen=True)
class Standing:
    rating: Rating
    position: int

    @property
    def rank(self) -> int | None:
        return None if self.rating.provisional else self.position

    @property
    def page(self) -> int:
        return (self.position - 1) // PAGE_SIZE + 1


def in_ladder_order() -> QuerySet[Rating]:
    ratings = Rating.objects.select_related("player").alias(established=_ESTABLISHED)
    return ratings.order_by("-established", "-mean", "pk")


def ladder_of(game_format: str) -> QuerySet[Rating]:
    # Not a join, which would look up the account of everybody who is counted as being ahead.
    return in_ladder_order().filter(format=game_format).exclude(player__in=_UNLISTED)


def standing_of(player_id: int | None, game_format: str) -> Standing | None:
    own = Rating.objects.filter(player=player_id, format=game_format)
    rating = own.exclude(Exists(_UNLISTED.filter(pk=player_id))).first() if player_id else None
    if rating is None:
        return None
    higher = Q(mean__gt=rating.mean) | Q(mean=rating.mean, pk__lt=rating.pk)
    ahead = _ESTABLISHED | higher if rating.provisional else _ESTABLISHED & higher
    return Standing(rating, ladder_of(game_format).filter(ahead).count() + 1)
