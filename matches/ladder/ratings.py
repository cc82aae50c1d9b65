from datetime import timedelta

from django.utils import timezone
from openskill.models import BradleyTerryFull

from accounts import rows
from matches.ladder.models import START, START_DEVIATION, Rating
from matches.runtime import sql

# Two accounts must not be able to feed each other points.
RATED_MATCHES_A_DAY_FOR_A_PAIR = 5

# `beta` gives Elo's scale, and a settled rating moves by about `tau` a match. The default `gamma` damps the
# fall of the deviation so much that a rating would still jump by 40 after 30 matches.
_MODEL = BradleyTerryFull(mu=START, sigma=START_DEVIATION, beta=125, tau=12, gamma=lambda *_team: 1.0)


def rating_of(player_id: int, game_format: str) -> Rating:
    """Unsaved, for a player who has had no rated match in that format."""
    found = rows.first(Rating, "player_id = %s AND format = %s", player_id, game_format)
    return found or Rating(player_id=player_id, format=game_format)


def may_be_rated(one_id: int, other_id: int) -> bool:
    recent = """SELECT COUNT(*) FROM matches_match m
        JOIN matches_seat one ON one.match_id = m.id JOIN matches_seat other ON other.match_id = m.id
        WHERE rated AND created_at >= %s AND one.player_id = %s AND other.player_id = %s"""
    ((count,),) = sql.execute(recent, sql.stored_time(timezone.now() - timedelta(days=1)), one_id, other_id)
    return bool(count < RATED_MATCHES_A_DAY_FOR_A_PAIR)


def rate(player_ids: list[int], scores: list[float], game_format: str) -> list[tuple[int, int]]:
    """Returns each player's rating before and after."""
    ratings = [_locked(player_id, game_format) for player_id in player_ids]
    return [_store(rating, *new) for rating, new in zip(ratings, _after(ratings, scores), strict=True)]


def rate_against(fixed: Rating, player_id: int, scores: list[float], *, ceiling: float) -> tuple[int, int]:
    """The player's score is first. The other rating stays, and no gain goes past the `ceiling`."""
    rating = _locked(player_id, fixed.format)
    (mean, deviation), _other = _after([rating, fixed], scores)
    return _store(rating, min(mean, max(rating.mean, ceiling)), deviation)


def _locked(player_id: int, game_format: str) -> Rating:
    """A bot account's match against a built-in bot may end at the same moment as its live match."""
    found = rows.first(Rating, f"player_id = %s AND format = %s{rows.for_update()}", player_id, game_format)
    return (
        found or Rating.objects.select_for_update().get_or_create(player_id=player_id, format=game_format)[0]
    )


def _after(ratings: list[Rating], scores: list[float]) -> list[tuple[float, float]]:
    teams = _MODEL.rate([[_MODEL.rating(each.mean, each.deviation)] for each in ratings], scores=scores)
    return [(new.mu, new.sigma) for (new,) in teams]


def _store(rating: Rating, mean: float, deviation: float) -> tuple[int, int]:
    change = round(rating.mean), round(mean)
    rating.mean, rating.deviation, rating.matches = mean, deviation, rating.matches + 1
    rating.save(update_fields=["mean", "deviation", "matches"])
    return change
