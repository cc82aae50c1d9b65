from math import ceil

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

import engine
from engine import RuleError
from engine.challenges.puzzles import solution
from matches import story
from matches.challenges.attempts import resume_or_start, running_match
from matches.challenges.daily import days
from matches.challenges.daily.preparing import order_puzzles
from matches.challenges.daily.results import card_for
from matches.challenges.models import Puzzle
from matches.core.patches import pinned
from matches.runtime import db_clock
from matches.screen.names import choice_name

_RELOAD_SECONDS = 2


@require_safe
@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    record = card_for(request.user)
    minutes_left = ceil((days.start_of(record.day + days.DAY) - db_clock.now()).total_seconds() / 60)
    context: dict[str, object] = {"daily": record, "hours": minutes_left // 60, "minutes": minutes_left % 60}
    if not (puzzle := Puzzle.objects.filter(day=record.day).first()):
        order_puzzles()
        response = render(request, "challenges/daily.html", context)
        response["Refresh"] = _RELOAD_SECONDS
        return response
    frame = engine.frame(days.definition_of(puzzle).stage.position(pinned(puzzle.patch_id)))
    context |= {
        "sides": [
            (story.champion_name(get_language(), side.champion), side) for side in (frame.blue, frame.red)
        ],
        "cs_to_win": frame.cs_to_win,
        "running": running_match(request, puzzle),
        "yesterday": _solution(Puzzle.objects.filter(day=record.day - days.DAY).first()),
    }
    return render(request, "challenges/daily.html", context)


@require_POST
def start_daily(request: HttpRequest) -> HttpResponse:
    if not (puzzle := Puzzle.objects.filter(day=days.today()).first()):
        return redirect("daily")
    return redirect(resume_or_start(request, puzzle, days.definition_of(puzzle).stage))


def _solution(puzzle: Puzzle | None) -> dict[str, str] | None:
    """Return None while a try could still count, or if today's rules cannot play the solution."""
    if puzzle is None or db_clock.now() < days.closing_of(puzzle.day):
        return None
    made, patch = days.definition_of(puzzle), pinned(puzzle.patch_id)
    try:
        state = made.stage.position(patch)
        first, reply, finishers = solution(made, patch)
    except RuleError:
        return None
    mine, theirs = state.blue.champion.id, state.red.champion.id
    return {
        "me": story.champion_name(get_language(), mine),
        "foe": story.champion_name(get_language(), theirs),
        "first": choice_name(patch, mine, first),
        "reply": choice_name(patch, theirs, reply),
        "second": choice_name(patch, mine, min(finishers, key=len)) if finishers else "",
    }
