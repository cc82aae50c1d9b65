"""The admin's pages beside the form: the matrices, a stage's lines, and what a patch does to the stages."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.guests import ensure_player
from engine.challenges import KINDS, between, cautions, follow, traits, with_loadout
from matches.balance.pages import designer_page
from matches.challenges import patches
from matches.challenges.admin.reasons import reason_text, trait_name
from matches.challenges.models import Challenge, Search
from matches.challenges.proof_report import losses, proof_report
from matches.challenges.starting import start_stage
from matches.core.models import Patch
from matches.core.patches import current_patch, pinned
from matches.core.releases import Release
from matches.screen.names import choice_name
from matches.screen.stage_words import condition_text, kind_name

RELATIONS = {
    "exclusive": ("✕", _("Exclusive"), _("refused in one stage")),
    "hard": ("▲", _("Hard together"), _("allowed, with a caution")),
    "neutral": ("·", _("Neutral"), _("no bearing on each other")),
    "synergistic": ("○", _("Synergistic"), _("one helps the other")),
}


@designer_page
def matrix(request: HttpRequest) -> HttpResponse:
    patch = current_patch()
    cells = {relation: (relation, *words) for relation, words in RELATIONS.items()}
    loadouts, names = traits(patch), {kind: kind_name(kind) for kind in KINDS}
    tables = [
        (
            gettext("Conditions × conditions"),
            names.values(),
            [(names[kind], [cells[between(kind, other)] for other in KINDS]) for kind in KINDS],
        ),
        (
            gettext("Conditions × loadouts"),
            [trait_name(trait, patch) for trait in loadouts],
            [(names[kind], [cells[with_loadout(kind, trait)] for trait in loadouts]) for kind in KINDS],
        ),
    ]
    context = {"title": gettext("Condition matrix"), "legend": cells.values(), "tables": tables}
    return render(request, "admin/challenges/matrix.html", admin.site.each_context(request) | context)


@designer_page
@require_safe
def proofs(request: HttpRequest, digest: str) -> HttpResponse:
    """The fragment polls this view while searches are waiting."""
    report = proof_report(get_object_or_404(Patch, pk=digest).pk)
    if "refresh" in request.GET and not report.pending:
        return HttpResponseClientRefresh()
    return render(request, "admin/challenges/proofs.html", {"proofs": report})


@designer_page
@require_safe
def search_status(request: HttpRequest, pk: int) -> HttpResponse:
    """Tells a form that waits for its search when to save again."""
    is_waiting = Search.objects.filter(pk=pk, findings__isnull=True).exists()
    return HttpResponse(status=204, headers={} if is_waiting else {"HX-Trigger": "searched"})


@designer_page
@require_POST
def play(request: HttpRequest, pk: int) -> HttpResponse:
    """Start any stage for a designer, even a hidden one or a locked boss."""
    challenge = get_object_or_404(Challenge, pk=pk)
    if patches.replayed(challenge, challenge.patch_id).unreached:
        return redirect("admin:challenges_challenge_change", pk)
    player, stage = ensure_player(request), challenge.stage
    return redirect(start_stage(player=player, stage=stage, patch_id=challenge.patch_id, challenge=challenge))


def proven_on(challenge: Challenge) -> tuple[str, bool]:
    """The patch's name, and whether it is the live one."""
    if patches.replayed(challenge, challenge.patch_id).unreached:
        return gettext("Not proven"), False
    release = Release.objects.filter(patch=challenge.patch_id).first()
    name = str(release) if release else gettext("The shipped data")
    return name, challenge.patch_id == patches.live_digest()


def proof_of(challenge: Challenge) -> dict[str, Any]:
    stage = challenge.stage
    proven = patches.replayed(challenge, challenge.patch_id).lines
    patch = pinned(challenge.patch_id) if proven else current_patch()
    champion, terms, lines = challenge.champion_under(patch), stage.terms, []
    for line in proven:
        run = follow(stage, patch, line)
        met = [each for each in (terms.goal, *terms.stars) if each.holds(run.progress, run.state)]
        steps = [(choice_name(patch, champion, step.choice), step) for step in line]
        lines.append(([condition_text(each, patch, champion) for each in met], steps))
    name, is_live = proven_on(challenge)
    on_live = patches.known_proof(challenge, live := patches.live_digest())
    return {
        "lines": lines,
        "proven_on": name,
        "is_on_live_patch": is_live,
        "live_losses": losses(on_live),
        "patch_to_check": on_live.changed and live,
        "cautions": [reason_text(caution, patch) for caution in cautions(stage, patch)] if lines else [],
    }
