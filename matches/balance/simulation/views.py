from functools import lru_cache
from typing import Any, cast

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

import engine
from accounts.models import User
from engine.lab import Report
from engine.model import featured_format
from matches.balance import draft
from matches.balance.changes import changes_between
from matches.balance.keyed import as_sheets
from matches.balance.models import Simulation
from matches.balance.pages import designer_page, render_page
from matches.balance.simulation import offers, runner
from matches.balance.simulation.charts import charts
from matches.balance.simulation.words import figure_name, target_name
from matches.balance.tables import Sheets
from matches.balance.tables.lane import Format
from matches.core.models import Patch
from matches.core.patches import current_patch, pinned
from matches.story.names import format_name, item_name

_RUNS_LISTED = 15
_RUNS = Simulation.objects.select_related("by").defer("progress")


@designer_page
@require_safe
def page(request: HttpRequest, number: int | None = None) -> HttpResponse:
    run = _RUNS.first() if number is None else get_object_or_404(_RUNS, pk=number)
    checked = draft.check()
    context: dict[str, Any] = {
        "choices": checked.sheets[Format],
        "chosen": (run and run.format) or featured_format((checked.patch or current_patch()).balance),
        "draft_check": checked,
        "has_errors": checked.patch is None,
        "running": _RUNS.filter(status=Simulation.Status.RUNNING).first(),
        "untested": _untested_items(checked.patch) if checked.patch else [],
        "runs": _RUNS.defer("report")[:_RUNS_LISTED],
    }
    if run:
        context |= _result(run) | {
            "draft_changed": not _is_same(checked.patch, run.draft),
            "live_changed": not (run.is_search or _is_same(current_patch(), run.live)),
        }
        if run.modifiers and not run.is_running:
            context |= _offer(run, checked.sheets)
    return render_page(request, "simulation", gettext("Simulate"), context)


@designer_page
@require_safe
def progress(request: HttpRequest, number: int) -> HttpResponse:
    run = get_object_or_404(_RUNS, pk=number)
    if not run.is_running:
        return HttpResponseClientRefresh()
    if request.GET.get("shown") == str(run.percent):
        return HttpResponse(status=204)
    return render(request, "admin/balance/simulation_findings.html", _result(run))


@designer_page
@require_POST
def start(request: HttpRequest) -> HttpResponse:
    depth = request.POST.get("depth", "")
    if depth not in Simulation.Depth.values:
        return HttpResponseBadRequest(f"depth must be one of: {', '.join(Simulation.Depth.values)}")
    patch, game_format = draft.check().patch, request.POST.get("format", "")
    if patch is None:
        messages.error(request, gettext("The draft has errors. Fix them before simulating."))
    elif game_format not in patch.balance.formats and (game_format or depth == Simulation.Depth.MODIFIERS):
        messages.error(request, gettext("Choose one of the draft's match formats."))
    elif not runner.start(patch, depth, cast(User, request.user), game_format):
        messages.warning(request, gettext("A simulation is already running. Wait for it, or cancel it."))
    return redirect("balance:simulate")


@designer_page
@require_POST
def cancel(request: HttpRequest, number: int) -> HttpResponse:
    runner.cancel(get_object_or_404(_RUNS, pk=number).pk)
    return redirect("balance:simulation", number)


@designer_page
@require_POST
def accept(request: HttpRequest, number: int) -> HttpResponse:
    run = get_object_or_404(_RUNS.exclude(modifiers={}).exclude(status=Simulation.Status.RUNNING), pk=number)
    if offers.accept(run, request.POST.dict(), by=cast(User, request.user)):
        messages.success(request, gettext("Saved to the draft. Players see it once it is published."))
        return redirect("balance:check")
    messages.warning(request, gettext("Nothing was saved. Choose which value the draft keeps, below."))
    return redirect("balance:simulation", number)


def _offer(run: Simulation, sheets: Sheets) -> dict[str, Any]:
    both = offers.offered(run, sheets)
    is_open = both.conflicts or changes_between(sheets, as_sheets(both.whole_result({})))
    return {"conflicts": both.conflicts, "sheets": sheets, "can_accept": bool(is_open)}


def _untested_items(patch: engine.Patch) -> list[str]:
    """Name the items that the draft changes, each with the formats in which no bot starts with or buys it."""
    balance, live, language = patch.balance, current_patch().balance, get_language()
    champions = balance.champions.values()
    bought = {item for each in champions for item in each.recommended_items}
    starting = {*balance.starting_items, *(each.recommended_starter or "" for each in champions)}
    built = {item for each in champions for build in each.builds.values() for item in build.items}
    used = {
        format_name(language, patch, key): bought | (built if each.purse else starting)
        for key, each in balance.formats.items()
    }
    changed = (name for name, item in balance.items.items() if item != live.items.get(name))
    lacking = {name: [title for title, items in used.items() if name not in items] for name in changed}
    return [f"{item_name(language, patch, name)} ({', '.join(at)})" for name, at in lacking.items() if at]


def _is_same(patch: engine.Patch | None, stored: Patch) -> bool:
    return patch is not None and engine.dump_patch(patch).decode() == stored.data


@lru_cache(maxsize=4)
def _drawn_charts(_language: str, stored_report: str) -> SafeString:
    """Cached, because the charts are half of the page's work and every visit shows the newest run."""
    drawn = charts(msgspec.json.decode(stored_report, type=Report).figures)
    return SafeString(
        "".join(render_to_string("admin/balance/simulation_chart.html", {"chart": each}) for each in drawn)
    )


def _result(run: Simulation) -> dict[str, Any]:
    if not run.report:
        return {"run": run}
    report = msgspec.json.decode(run.report, type=Report)
    if run.is_search:
        name = format_name(get_language(), pinned(run.draft_id), run.format)
        count = sum(each.matches for each in report.figures if each.group == "champions")
        return {"run": run, "played": count, "formats": name, "lines": offers.lines(run, report.figures)}
    played = zip((run.live_id, run.draft_id), report.formats, strict=True)
    formats = [format_name(get_language(), pinned(digest), name) for digest, name in played]
    return {
        "run": run,
        "report": report,
        "formats": " / ".join(dict.fromkeys(formats)),
        "charts": charts(report.figures),
        "drawn_charts": _drawn_charts(get_language(), run.report),
        "changes": sum(each.verdict == "changed" for each in report.figures),
        "missed": [
            figure_name(each)
            for each in report.figures
            if each.target and each.draft and each.target.standing(each.draft) == "missed"
        ],
        "unmeasured": [target_name(name) for name in report.unmeasured],
    }
