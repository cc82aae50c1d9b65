from allauth.account.utils import get_next_redirect_url
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import ensure_player
from accounts.limits import limit_rate
from accounts.models import Block, User
from matches.indexing import unindexed
from matches.reports import evidence, filing
from matches.reports.forms import ReportForm
from matches.reports.models import Report

SEEN_MUTE = "seen_mute"


def report_name(request: HttpRequest, token: str) -> HttpResponse:
    return report_page(request, evidence.name_subject(token))


def report_message(request: HttpRequest, code: str) -> HttpResponse:
    return report_page(request, evidence.message_subject(code))


def report_match(request: HttpRequest, code: str) -> HttpResponse:
    return report_page(request, evidence.match_subject(code, request.user.pk))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@unindexed
def report_page(request: HttpRequest, subject: evidence.Subject) -> HttpResponse:
    obstacle, earlier = _obstacle(request, subject), filing.earlier_complaint(subject, request.user.pk)
    form = ReportForm(subject.kind, data=request.POST if request.method == "POST" else None)
    if not (obstacle or earlier) and form.is_valid():
        limit_rate(request, "report", per_address=100, per_player=5)
        reporter = ensure_player(request)
        filing.file_report(subject, reporter, form.cleaned_data["reason"], form.cleaned_data["note"])
        if form.cleaned_data["block"]:
            Block.objects.get_or_create(blocker=reporter, blocked=subject.player)
        return redirect(request.get_full_path())
    context = {"subject": subject, "obstacle": obstacle, "earlier": earlier, "form": form}
    # A guest has no profile, from which to report their name.
    offers_name = subject.kind != Report.Kind.NAME and not obstacle and evidence.chosen_name(subject.player)
    links = {"back": _way_back(request, subject), "offers_name": offers_name}
    return render(request, "reports/report.html", context | links)


def _obstacle(request: HttpRequest, subject: evidence.Subject) -> str:
    if subject.player.pk == request.user.pk:
        return _("You cannot report yourself.")
    if not subject.key:
        return _("The site gave this player their name, so there is nothing in it to report.")
    return ""


def _way_back(request: HttpRequest, subject: evidence.Subject) -> str:
    if asked := get_next_redirect_url(request):
        return str(asked)
    if subject.seat:
        return subject.seat.match.get_absolute_url()
    if subject.kind == Report.Kind.NAME and subject.player.has_profile:
        return reverse("profile", args=[subject.player.username])
    return reverse("home")


@require_safe
@never_cache
@unindexed
def standing(request: HttpRequest) -> HttpResponse:
    """Reading about a mute takes its notice off the other pages."""
    if isinstance(request.user, User) and request.user.is_muted:
        request.session[SEEN_MUTE] = str(request.user.muted_until)
    return render(request, "reports/standing.html")
