"""The patch notes that players read."""

from dataclasses import fields

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from matches.balance.publishing.notes import sections_of
from matches.balance.publishing.service import Notes, live_release
from matches.core.releases import Release

PAGE_SIZE = 20


@require_safe
def patch_list(request: HttpRequest) -> HttpResponse:
    live = live_release()
    page = Paginator(Release.objects.all(), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "patches/list.html", {"live": live, "page": page})


@require_safe
def patch_notes(request: HttpRequest, number: int) -> HttpResponse:
    live, release = live_release(), get_object_or_404(Release, number=number)
    previous = Release.objects.filter(number__lt=number).first()
    texts = {
        each.name: (Release._meta.get_field(each.name).verbose_name, text)  # type: ignore[union-attr]
        for each in fields(Notes)
        if (text := getattr(release, each.name))
    }
    context = {
        "release": release,
        "live": live,
        "previous": previous,
        "next": Release.objects.filter(number__gt=number).last(),
        "known_issues": texts.pop("known_issues", None),
        "texts": texts.values(),
        "sections": list(sections_of(release, previous).items()) if previous else [],
    }
    return render(request, "patches/notes.html", context)
