from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from matches.core.patches import current_patch
from matches.guide.champion import champion_sheet
from matches.guide.page import guide, shop
from matches.guide.roster import roster


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    return render(request, "guide/how_to_play.html", {"guide": guide(get_language(), current_patch())})


@require_safe
def champions(request: HttpRequest) -> HttpResponse:
    return render(request, "guide/champions.html", {"roster": roster(get_language(), current_patch())})


@require_safe
def champion(request: HttpRequest, champion: str) -> HttpResponse:
    language, patch = get_language(), current_patch()
    if champion not in patch.champions:
        raise Http404
    context = {**champion_sheet(language, patch, champion), "roster": roster(language, patch)}
    return render(request, "guide/champion.html", context)


@require_safe
def items(request: HttpRequest) -> HttpResponse:
    return render(request, "guide/items.html", {"shop": shop(get_language(), current_patch())})
