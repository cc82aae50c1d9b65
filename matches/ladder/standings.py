"""The order of a format's ladder: established players by rating, then the provisional ones, unranked."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from matches.ladder.models import PROVISIONAL_MATCHES, Rating

PAGE_SIZE = 50
_ESTABLISHED = Q(matches__gte=PROVISIONAL_MATCHES)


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


def ladder_of(game_format: str) -> QuerySet[Rating]:
    return (
        Rating.objects.filter(format=game_format, player__is_guest=False, player__is_active=True)
        .select_related("player")
        .alias(established=_ESTABLISHED)
        .order_by("-established", "-mean", "pk")
    )


def standing_of(player_id: int | None, game_format: str) -> Standing | None:
    ladder = ladder_of(game_format)
    rating = ladder.filter(player=player_id).first() if player_id else None
    if rating is None:
        return None
    higher = Q(mean__gt=rating.mean) | Q(mean=rating.mean, pk__lt=rating.pk)
    ahead = _ESTABLISHED | higher if rating.provisional else _ESTABLISHED & higher
    return Standing(rating, ladder.filter(ahead).count() + 1)
