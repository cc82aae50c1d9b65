"""The order of a format's ladder: established players by rating, then the provisional ones, unranked."""

from dataclasses import dataclass

from django.core.paginator import Paginator
from django.db.models import Count, Exists, Q, QuerySet

from accounts.bots import in_good_standing
from accounts.models import UNLISTED, User
from accounts.paging import keys_first
from matches.ladder.models import PROVISIONAL_MATCHES, Rating

PAGE_SIZE = 50
_ESTABLISHED = Q(matches__gte=PROVISIONAL_MATCHES)
_UNLISTED = User.objects.filter(UNLISTED).values("pk")
_BOTS = User.objects.filter(is_bot=True).values("pk")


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


def ladder_of(game_format: str, *, bots: bool = False) -> QuerySet[Rating]:
    """People's, or that of bot accounts, by rating alone."""
    ratings = Rating.objects.filter(format=game_format).order_by("-mean", "pk")
    if bots:
        return ratings.filter(player__in=in_good_standing())
    # Not a join, which would look up the account of everybody who is counted as being ahead.
    return ratings.exclude(player__in=_UNLISTED.union(_BOTS, all=True))


class Standings:
    """A whole ladder, for a `Paginator`. Each of its two parts is in the index's order."""

    def __init__(self, game_format: str, *, bots: bool) -> None:
        self._ratings = ladder_of(game_format, bots=bots)
        counts = self._ratings.aggregate(all=Count("*"), established=Count("pk", filter=_ESTABLISHED))
        self._all: int = counts["all"]
        self._established: int = counts["established"]

    def __len__(self) -> int:
        return self._all

    def __getitem__(self, places: slice) -> list[Standing]:
        start, stop, _step = places.indices(self._all)
        ratings, border = list[Rating](), self._established
        for part, first, last in (
            (_ESTABLISHED, start, min(stop, border)),
            (~_ESTABLISHED, max(start - border, 0), stop - border),
        ):
            if first < last:
                page = self._ratings.filter(part)[first:last]
                ratings += keys_first(page, among=Rating.objects.select_related("player"))
        return [Standing(rating, position) for position, rating in enumerate(ratings, start + 1)]


def pages_of(game_format: str, *, bots: bool) -> "Paginator[Standing]":
    return Paginator(Standings(game_format, bots=bots), PAGE_SIZE)  # type: ignore[arg-type]


def standing_of(player_id: int | None, game_format: str, *, bots: bool = False) -> Standing | None:
    own = Rating.objects.filter(player=player_id, format=game_format)
    listed = in_good_standing() if bots else User.objects.exclude(UNLISTED).filter(is_bot=False)
    rating = own.filter(Exists(listed.filter(pk=player_id))).first() if player_id else None
    if rating is None:
        return None
    higher = Q(mean__gt=rating.mean) | Q(mean=rating.mean, pk__lt=rating.pk)
    ahead = _ESTABLISHED | higher if rating.provisional else _ESTABLISHED & higher
    return Standing(rating, ladder_of(game_format, bots=bots).filter(ahead).count() + 1)
