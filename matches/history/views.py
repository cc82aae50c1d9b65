from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from matches.history import search
from matches.history.forms import FilterForm
from matches.history.listing import Row, rows_of, rows_seen_by
from matches.history.paging import Page


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    form = FilterForm(request.GET, own=True)
    if not form.is_valid():
        return _refuse(request, form)
    page = search.own_page(request.user.pk, form.cleaned_data)
    return _show(request, form, page, rows_of(page.match_ids, request.user.pk))


@require_safe
def public_matches(request: HttpRequest) -> HttpResponse:
    form = FilterForm(request.GET, own=False)
    if not form.is_valid():
        return _refuse(request, form)
    page = search.public_page(form.cleaned_data)
    if player := form.cleaned_data["player"]:
        return _show(request, form, page, rows_seen_by(page.match_ids, player.seated))
    return _show(request, form, page, rows_of(page.match_ids, None), neutral=True)


def _show(
    request: HttpRequest, form: FilterForm, page: Page, rows: list[Row], *, neutral: bool = False
) -> HttpResponse:
    context = {"form": form, "page": page, "rows": rows, "neutral": neutral}
    return render(request, "history/history.html", context)


def _refuse(request: HttpRequest, form: FilterForm) -> HttpResponse:
    """A mistyped nickname is an everyday thing, so this is an ordinary page with the messages."""
    return render(request, "history/history.html", {"form": form})
