from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from matches.challenges.attempts import resume_or_start, running_match
from matches.challenges.cards import ChapterCard, StageCard
from matches.challenges.daily.results import card_for
from matches.challenges.progress import Chapter, Step, course_of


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
    if chapter.prerequisites(step):
        messages.warning(request, _("Clear the chapter's other stages to face its boss."))
        return redirect("challenge", key)
    return redirect(resume_or_start(request, step.challenge, step.stage))


def _shown(request: HttpRequest, key: str) -> tuple[Chapter, Step]:
    if found := course_of(request.user.pk).find(key):
        return found
    raise Http404
