"""Profiles and ladders."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from django.http import HttpRequest
from ninja import Query

from accounts.models import User
from matches.api.app import api
from matches.api.errors import not_found
from matches.api.limits import limit_reading
from matches.api.reading.filters import refuse_unknown
from matches.api.shapes import Shape
from matches.api.summaries import Player, player_of
from matches.api.threads import threaded
from matches.core.patches import current_patch
from matches.history.members import member_named
from matches.ladder import career, yardsticks
from matches.ladder.standings import PAGE_SIZE, Standing, pages_of, standing_of


@dataclass
class Rating(Shape):
    rating: int
    rank: int | None
    """Null while the rating is provisional. People and bot accounts are ranked apart."""
    provisional: bool
    matches: int
    """How many rated matches it rests on."""


@dataclass
class Record(Shape):
    wins: int
    losses: int
    draws: int


@dataclass
class Career(Shape):
    against_people: Record
    against_bots: Record
    champions: dict[str, Record]
    """By champion, the most played first."""


@dataclass
class Profile(Player):
    joined_at: datetime
    ratings: dict[str, Rating]
    """By format. It has only those in which the player is on a ladder."""
    career: Career | None
    """Null for a player who keeps their matches private."""


@dataclass
class LadderRow(Rating):
    player: Player


@dataclass
class Ladder(Shape):
    format: str
    page: int
    pages: int
    players: list[LadderRow]
    """By rating, and then those whose rating is provisional. Empty past the last page."""
    yardsticks: dict[str, int]
    """On the bots' ladder, the fixed ratings of the built-in bots."""


@dataclass
class Ladders(Shape):
    formats: list[str]


@api.get("/players/{nickname}", response=Profile, tags=["Players"])
@threaded
def get_player(request: HttpRequest, nickname: str) -> Profile:
    """A member's or a bot account's profile. The nickname's case does not matter."""
    limit_reading(request)
    member = member_or_404(nickname)
    standings = {each: standing_of(member.pk, each, bots=member.is_bot) for each in _formats()}
    return Profile(
        **vars(player_of(member)),
        joined_at=member.date_joined,
        ratings={each: _rating(standing) for each, standing in standings.items() if standing},
        career=_career(member),
    )


@api.get("/ladders", response=Ladders, tags=["Players"])
@threaded
def list_ladders(request: HttpRequest) -> Ladders:
    """The formats. Each has a ladder of people and one of bot accounts."""
    limit_reading(request)
    return Ladders(_formats())


@api.get("/ladders/{format}", response=Ladder, tags=["Players"])
@threaded
def get_ladder(
    request: HttpRequest,
    format: str,  # noqa: A002 (the parameter's name in the address)
    page: Annotated[int, Query(ge=1, lt=2**31, description=f"A page has {PAGE_SIZE} players.")] = 1,
    bots: Annotated[bool, Query(description="The ladder of bot accounts, in place of people's.")] = False,
) -> Ladder:
    """A page of a format's ladder."""
    limit_reading(request)
    refuse_unknown(request, ["page", "bots"])
    if format not in _formats():
        raise not_found("format")
    pages = pages_of(format, bots=bots)
    standings = list(pages.page(page)) if page <= pages.num_pages else []
    rows = [LadderRow(**vars(_rating(each)), player=player_of(each.rating.player)) for each in standings]
    return Ladder(format, page, pages.num_pages, rows, yardsticks.RATINGS if bots else {})


def member_or_404(nickname: str) -> User:
    if member := member_named(nickname):
        return member
    raise not_found("player")


def _formats() -> list[str]:
    return list(current_patch().balance.formats)


def _rating(standing: Standing) -> Rating:
    rating = standing.rating
    return Rating(round(rating.mean), standing.rank, rating.provisional, rating.matches)


def _career(member: User) -> Career | None:
    if member.private_matches:
        return None
    whole = career.career_of(member.pk)
    champions = {each: Record(**vars(record)) for each, record in whole.champions.items()}
    return Career(Record(**vars(whole.people)), Record(**vars(whole.bots)), champions)
