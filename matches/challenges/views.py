from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import ensure_player
from matches.challenges.attempts import running_match
from matches.challenges.cards import ChapterCard, StageCard
from matches.challenges.daily.results import card_for
from matches.challenges.progress import Chapter, Step, course_of
from matches.challenges.starting import start_stage
from matches.limits import limit_bot_matches


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    course = course_of(request.user.pk)
    context = {
        "course": course,
        "daily": card_for(request.user),
        "chapters": [ChapterCard(chapter) for chapter in course.chapters],
    }
    return render(request, "challenges/learn.html", context)


@require_safe
def challenge_page(request: HttpRequest, key: str) -> HttpResponse:
    chapter, step = _shown(request, key)
    context = {
        "card": StageCard(chapter, step),
        "chapter": ChapterCard(chapter),
        "words": step.challenge.words,
        "running": running_match(request, step.challenge),
    }
    return render(request, "challenges/stage.html", context)


@require_POST
def start_challenge(request: HttpRequest, key: str) -> HttpResponse:
    chapter, step = _shown(request, key)
    challenge = step.challenge
    if chapter.prerequisites(step):
        messages.warning(request, _("Clear the chapter's other stages to face its boss."))
        return redirect("challenge", key)
    if "restart" not in request.POST and (running := running_match(request, challenge)):
        return redirect(running)
    player = ensure_player(request)
    limit_bot_matches(request)
    request.session.modified = True  # Renews the session, which is which alone identifies a guest.
    return redirect(
        start_stage(player=player, stage=step.stage, patch_id=challenge.patch_id, challenge=challenge)
    )


def _shown(request: HttpRequest, key: str) -> tuple[Chapter, Step]:
    if found := course_of(request.user.pk).find(key):
        return found
    raise Http404
