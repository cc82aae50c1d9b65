from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from matches.balance.patches import current_patch
from matches.guide.page import guide


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    return render(request, "guide/how_to_play.html", {"guide": guide(get_language(), current_patch())})
