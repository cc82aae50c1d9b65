from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from matches.history import search
from matches.history.forms import FilterForm
from matches.history.listing import rows_of
from matches.history.paging import Page


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    form = FilterForm(request.GET, own=True)
    if not form.is_valid():
        return _refuse(request, form)
    return _show(request, form, search.own_page(request.user.pk, form.cleaned_data), request.user.pk)


@require_safe
def public_matches(request: HttpRequest) -> HttpResponse:
    form = FilterForm(request.GET, own=False)
    if not form.is_valid():
        return _refuse(request, form)
    player = form.cleaned_data["player"]
    return _show(request, form, search.public_page(form.cleaned_data), player.pk if player else None)


def _show(request: HttpRequest, form: FilterForm, page: Page, player_id: int | None) -> HttpResponse:
    context = {
        "form": form,
        "page": page,
        "rows": rows_of(page.match_ids, player_id),
        "neutral": not player_id,
    }
    return render(request, "history/history.html", context)


def _refuse(request: HttpRequest, form: FilterForm) -> HttpResponse:
    """A mistyped nickname is an everyday thing, so this is an ordinary page with the messages."""
    return render(request, "history/history.html", {"form": form})
