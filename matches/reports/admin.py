"""The moderators' queue, and the log of their sanctions."""

from collections.abc import Iterable
from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.text import Truncator
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.signals import NotDoneError
from matches import story
from matches.reports import deciding, sanctions
from matches.reports.evidence import Evidence
from matches.reports.forms import SanctionForm
from matches.reports.models import Complaint, Report, Sanction

_MOST_SHOWN = 50


def _moderator(request: HttpRequest) -> User:
    return cast("User", request.user)


class _Record(admin.ModelAdmin):  # type: ignore[type-arg]
    """Nothing here is added, edited or deleted by hand."""

    list_per_page = 50
    search_fields = ("player_name", "player__username", "player__guest_name")
    search_help_text = _("A player's name, now or at the time.")
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    def has_sanction_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.ban_user")

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        title = str(self.opts.verbose_name_plural).capitalize()
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def page(self, request: HttpRequest, name: str, player: User | None, **context: object) -> HttpResponse:
        record = Sanction.objects.filter(player=player.pk if player else 0).order_by("-pk")[:_MOST_SHOWN]
        shared = {"opts": self.opts, "player": player, "record": record}
        return TemplateResponse(
            request, f"admin/reports/{name}.html", self.admin_site.each_context(request) | shared | context
        )


class QueueFilter(admin.SimpleListFilter):
    """It starts on the open reports. A search goes through all of them."""

    title, parameter_name = _("status"), "state"

    def __init__(self, request: HttpRequest, *args: Any) -> None:
        super().__init__(request, *args)
        self.chosen = self.value() or ("all" if request.GET.get("q") else Report.Status.OPEN)

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, Any]]:
        return [*Report.Status.choices, ("all", gettext("All"))]

    def choices(self, changelist: ChangeList) -> Any:  # noqa: ANN401
        for value, label in self.lookup_choices:
            address = changelist.get_query_string({self.parameter_name: value})
            yield {"selected": value == self.chosen, "query_string": address, "display": label}

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset.filter(status=self.chosen) if self.chosen in Report.Status.values else queryset


@admin.register(Report)
class ReportAdmin(_Record):
    actions = ("dismiss",)
    list_display = ("player_name", "kind", "excerpt", "reporters", "status", "created_at")
    list_filter = (QueueFilter, "kind")
    ordering = ("-pk",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        counted = Complaint.objects.filter(report=OuterRef("pk")).values("report").annotate(n=Count("pk"))
        return Report.objects.annotate(count=Subquery(counted.values("n"))).order_by("-pk")

    def has_decide_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("reports.change_report")

    @admin.display(description=_("Evidence"))
    def excerpt(self, report: Report) -> str:
        evidence = Evidence.of(report)
        quoted = (line.text for line in evidence.lines if line.is_reported)
        subject = " vs ".join(evidence.match.names) if evidence.match else evidence.title or report.subject
        return Truncator(next(quoted, subject)).chars(40)

    @admin.display(description=_("Reported by"), ordering="count")
    def reporters(self, report: Any) -> int:  # noqa: ANN401
        return int(report.count or 0)

    @admin.action(description=_("Dismiss the selected reports"), permissions=["decide"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        count, refusals = 0, set()
        for report in reports:
            try:
                self._dismiss(request, report)
                count += 1
            except NotDoneError as refusal:
                refusals.add(refusal.args[0])
        for words in refusals:
            self.message_user(request, words, messages.WARNING)
        self.message_user(request, gettext("Reports dismissed: %(count)d") % {"count": count})

    def change_view(self, request: HttpRequest, object_id: str, *_args: Any, **_kwargs: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (report := self.get_object(request, object_id)) is None:
            raise Http404
        if report.player_id == request.user.pk and not _moderator(request).is_superuser:
            # The page names whoever reported them.
            self.message_user(request, gettext("Another moderator must decide a report about you."), "error")
            return redirect("admin:reports_report_changelist")
        complaints = list(report.complaints.order_by("pk")[:_MOST_SHOWN])
        usual = {Report.Kind.NAME: Sanction.Kind.RENAME, Report.Kind.MESSAGE: Sanction.Kind.MUTE}
        initial = {"kind": usual.get(report.kind), "reason": complaints[0].reason if complaints else None}
        form = SanctionForm(request.POST if "impose" in request.POST else None, initial=initial)
        if request.method == "POST" and (not form.is_bound or form.is_valid()):
            try:
                return self._decide(request, report, form)
            except NotDoneError as refusal:
                self.message_user(request, refusal.args[0], messages.ERROR)
        evidence = Evidence.of(report)
        ending = evidence.match and evidence.match.reason
        return self.page(
            request,
            "report",
            report.player,
            title=str(report),
            report=report,
            evidence=evidence,
            ending=ending and story.reason_name(get_language(), ending),
            complaints=complaints,
            form=form,
        )

    @transaction.atomic
    def _decide(self, request: HttpRequest, report: Report, form: SanctionForm) -> HttpResponse:
        if not self.has_decide_permission(request) or (
            form.is_bound and not self.has_sanction_permission(request)
        ):
            raise PermissionDenied
        if "reopen" in request.POST:
            deciding.reopen(report)
            self.log_change(request, report, gettext("Reopened."))
            return redirect(request.path)
        if "dismiss" in request.POST:
            self._dismiss(request, report)
            done = gettext("Dismissed")
        elif form.is_bound or "uphold" in request.POST:
            deciding.close(report, Report.Status.UPHELD, by=_moderator(request))
            done = gettext("Acted on")
            if form.is_bound:
                done = form.impose(report.player_id or 0, _moderator(request), report).get_kind_display()
            deciding.remove_subject(report)
            self.log_change(request, report, done)
        else:
            return redirect(request.path)
        self.message_user(request, f"{report.player_name}: {done}")
        return redirect("admin:reports_report_changelist")

    @transaction.atomic
    def _dismiss(self, request: HttpRequest, report: Report) -> None:
        deciding.close(report, Report.Status.DISMISSED, by=_moderator(request))
        self.log_change(request, report, gettext("Dismissed"))


@admin.register(Sanction)
class SanctionAdmin(_Record):
    actions = ("undo",)
    list_display = ("player_name", "kind", "state", "reason", "by_name", "created_at")
    list_filter = ("kind",)
    fields = readonly_fields = (*list_display, "note", "report")
    ordering = ("-pk",)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.player_view)
        return [path("player/<int:player_id>/", view, name="reports_sanction_player"), *super().get_urls()]

    def has_view_permission(self, request: HttpRequest, obj: Sanction | None = None) -> bool:
        return super().has_view_permission(request, obj) or self.has_sanction_permission(request)

    @admin.display(description=_("status"))
    def state(self, sanction: Sanction) -> str:
        return render_to_string("admin/reports/state.html", {"sanction": sanction})

    @admin.action(description=_("Undo the selected sanctions"), permissions=["sanction"])
    def undo(self, request: HttpRequest, selected: Iterable[Sanction]) -> None:
        count = 0
        for sanction in selected:
            try:
                if sanctions.end(sanction, by=_moderator(request)):
                    self.log_change(request, sanction, gettext("Undone."))
                    count += 1
            except NotDoneError as refusal:
                self.message_user(request, f"{sanction}: {refusal}", messages.WARNING)
        self.message_user(request, gettext("Sanctions undone: %(count)d") % {"count": count})

    def player_view(self, request: HttpRequest, player_id: int) -> HttpResponse:
        """A player's record, and a sanction that no report asked for."""
        if not self.has_sanction_permission(request):
            raise PermissionDenied
        player = get_object_or_404(User, pk=player_id)
        if "undo" in request.POST:
            self.undo(
                request,
                [each for each in sanctions.running(player_id) if str(each.pk) == request.POST["undo"]],
            )
            return redirect(request.path)
        form = SanctionForm(request.POST or None)
        if form.is_valid():
            try:
                sanction = form.impose(player_id, _moderator(request))
            except NotDoneError as refusal:
                self.message_user(request, refusal.args[0], messages.ERROR)
            else:
                self.log_addition(request, sanction, sanction.get_kind_display())
                self.message_user(request, f"{sanction.player_name}: {sanction.get_kind_display()}")
                return redirect(request.path)
        return self.page(request, "player", player, title=player.display_name, form=form)
