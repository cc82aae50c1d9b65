"""The admin's pages for publishing and rolling back."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from accounts.guests import current_member
from matches.balance import draft
from matches.balance.pages import designer_page, render_page
from matches.balance.published import sheets_to_read
from matches.balance.publishing import service
from matches.balance.publishing.forms import NotesForm, PublishForm, RollBackForm
from matches.balance.publishing.service import PublishError
from matches.core.patches import current_patch, pin, pinned
from matches.core.releases import Release
from matches.runtime.handlers import Handler

PAGE_SIZE = 50
# Takes a patch's digest, and reports what that patch does to the stages.
proof_report = Handler[[str], object]()


@designer_page
def publish(request: HttpRequest) -> HttpResponse:
    form, refusal = PublishForm(request.POST or None), None
    if form.is_valid():
        seen, over = form.cleaned_data["seen"], form.cleaned_data["over"]
        try:
            release = service.publish(by=current_member(request), notes=form.notes, seen=seen, over=over)
        except PublishError as error:
            refusal = error
        else:
            return _published(request, release)
    live, checked = service.live_release(), draft.check()
    _show_afresh(form, over=live.number, seen=draft.fingerprint(checked.sheets))
    changes = service.unpublished(checked.sheets)
    context = {
        "form": form,
        "refusal": refusal,
        "live": live,
        "draft_check": checked,
        "sheets": checked.sheets,
        "errors": checked.errors,
        "warnings": checked.warnings,
        "changes": changes,
        "proofs": proof_report(pin(checked.patch).digest) if checked.patch and changes else None,
    }
    return render_page(request, "publish", _("Publish the draft"), context)


@designer_page
def releases(request: HttpRequest) -> HttpResponse:
    live = service.live_release()
    page = Paginator(Release.objects.select_related("by"), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"live": live, "page": page, "proofs": proof_report(pin(current_patch()).digest)}
    return render_page(request, "releases", _("Published patches"), context)


@designer_page
def roll_back(request: HttpRequest, number: int) -> HttpResponse:
    live, release = service.live_release(), get_object_or_404(Release, number=number)
    form, refusal, changes = RollBackForm(request.POST or None), None, []
    try:
        changes = service.restoring(release)
        if form.is_valid():
            restored = service.roll_back(
                to=release,
                by=current_member(request),
                notes=form.notes,
                draft_follows=form.cleaned_data["draft"] == "follow",
                over=form.cleaned_data["over"],
                decisions=request.POST.dict(),
            )
            return _published(request, restored)
    except PublishError as error:
        refusal = error
    _show_afresh(form, over=live.number)
    sheets = draft.read()
    context = {
        "form": form,
        "refusal": refusal,
        "live": live,
        "release": release,
        "changes": changes,
        "proofs": proof_report(pin(pinned(release.patch_id)).digest) if changes else None,
        "restored": draft.check(sheets_to_read(pinned(release.patch_id))) if changes else None,
        "live_sheets": sheets_to_read(current_patch()),
        "sheets": sheets,
        "unpublished": service.unpublished(sheets),
        "conflicts": service.following(release, sheets).conflicts if changes else [],
        "decisions": request.POST.dict(),
        "draft_check": draft.check(sheets),
    }
    return render_page(
        request, "release_roll_back", _("Roll back to patch %(number)s") % {"number": number}, context
    )


def _show_afresh(form: NotesForm, **hidden: object) -> None:
    """Keep a refused form's notes, and update its hidden fields to what this page shows."""
    form.initial.update(hidden)
    form.data = {**dict(form.data.items()), **hidden}


def _published(request: HttpRequest, release: Release) -> HttpResponse:
    message = _("Patch %(number)s is live. New matches use it, and running matches keep theirs.")
    messages.success(request, message % {"number": release.number})
    return redirect("balance:releases")
