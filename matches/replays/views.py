from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from matches.replays.history import rows, seats_of

PAGE_SIZE = 20


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    page = Paginator(seats_of(request.user.pk), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "matches/history.html", {"page": page, "rows": rows(page)})
