"""The draft as a whole: its check, its history, and discarding it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from accounts.guests import ensure_player
from matches.balance import draft
from matches.balance.admin.editor import changes_in
from matches.balance.changes import changes_between
from matches.balance.models import Edit
from matches.balance.pages import designer_page, render_page
from matches.balance.publishing import upgrades
from matches.balance.publishing.service import unpublished
from matches.balance.tables import sheets_of
from matches.core.patches import current_patch

EDITS_ON_A_PAGE = 20


@designer_page
def check(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        upgrades.decide(request.POST.dict(), by=ensure_player(request))
        return redirect("balance:check")
    checked = draft.check()
    context = {"draft_check": checked, "sheets": checked.sheets, "changes": unpublished(checked.sheets)}
    context["conflicts"] = upgrades.open_conflicts(checked.sheets)
    return render_page(request, "check", gettext("Check the draft"), context)


@designer_page
def history(request: HttpRequest) -> HttpResponse:
    checked = draft.check()
    page = Paginator(Edit.objects.select_related("by"), EDITS_ON_A_PAGE).get_page(request.GET.get("page"))
    edits = [(edit, changes_in(edit)) for edit in page]
    context = {"page": page, "edits": edits, "sheets": checked.sheets, "draft_check": checked}
    return render_page(request, "history", gettext("History of the draft"), context)


@designer_page
def discard(request: HttpRequest) -> HttpResponse:
    with draft.editing_if_posted(request, Edit.Way.RESET) as sheets:
        live, seen = sheets_of(current_patch().balance), draft.fingerprint(sheets)
        if request.POST.get("seen") == seen:
            draft.overwrite(live)
            messages.success(request, gettext("The draft is the live patch again."))
            return redirect("admin:app_list", "balance")
    stale = request.method == "POST"
    context = {"changes": changes_between(sheets, live), "sheets": sheets, "seen": seen, "stale": stale}
    context["draft_check"] = draft.check(sheets)
    return render_page(request, "discard", gettext("Discard the draft"), context)
