from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from matches.replays.history import page_of, seats_of


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    return render(
        request, "matches/history.html", page_of(seats_of(request.user.pk), request.GET.get("page"))
    )
