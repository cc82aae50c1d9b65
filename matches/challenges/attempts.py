"""A player's unfinished attempt at a challenge or a puzzle."""

from django.http import HttpRequest

from matches.challenges.models import Challenge, Puzzle
from matches.core.models import Match


def running_match(request: HttpRequest, stage: Challenge | Puzzle) -> Match | None:
    if not request.user.is_authenticated:
        return None
    matches = Match.objects.filter(attempt__in=stage.attempts.filter(player=request.user))
    return matches.filter(status=Match.Status.PLAYING).defer("play").order_by("pk").last()
