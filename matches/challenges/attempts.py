"""Resuming or starting a visitor's attempt at a challenge or a puzzle."""

from django.http import HttpRequest

from accounts.guests import ensure_player
from engine.challenges import Stage
from matches.challenges.models import Challenge, Puzzle
from matches.challenges.starting import start_stage
from matches.core.models import Match
from matches.limits import limit_bot_matches


def running_match(request: HttpRequest, stage: Challenge | Puzzle) -> Match | None:
    if not request.user.is_authenticated:
        return None
    matches = Match.objects.filter(attempt__in=stage.attempts.filter(player=request.user))
    return matches.filter(status=Match.Status.PLAYING).defer("play").order_by("pk").last()


def resume_or_start(request: HttpRequest, at: Challenge | Puzzle, stage: Stage) -> Match:
    if "restart" not in request.POST and (running := running_match(request, at)):
        return running
    player = ensure_player(request)
    limit_bot_matches(request)
    request.session.modified = True  # Renews the session, which alone identifies a guest.
    challenge, puzzle = (at, None) if isinstance(at, Challenge) else (None, at)
    return start_stage(player=player, stage=stage, patch_id=at.patch_id, challenge=challenge, puzzle=puzzle)
