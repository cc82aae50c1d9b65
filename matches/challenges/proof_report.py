"""What a patch does to the stages, as a designer is told it."""

from dataclasses import dataclass

from django.utils.translation import gettext

from matches.challenges.models import Challenge
from matches.challenges.patches import StageProof, known_proof, live_digest
from matches.challenges.searches import request_search
from matches.core.patches import current_patch
from matches.screen.names import choice_name
from matches.screen.stage_words import condition_text


@dataclass(frozen=True)
class ProofReport:
    """`broken` has each stage with what it loses."""

    digest: str
    is_live: bool
    total: int
    holding: int
    pending: list[StageProof]
    broken: list[tuple[StageProof, list[str]]]


def proof_report(digest: str) -> ProofReport:
    """Report on every stage. Missing searches are requested, but not waited for."""
    known = [known_proof(challenge, digest) for challenge in Challenge.objects.all()]
    pending = [each for each in known if each.is_pending]
    for each in reversed(pending):
        request_search(each.challenge, digest)
    return ProofReport(
        digest,
        is_live=digest == live_digest(),
        total=len(known),
        holding=sum(each.holds for each in known),
        pending=pending,
        broken=[(each, losses(each)) for each in known if each.is_broken],
    )


def losses(known: StageProof) -> list[str]:
    """Describe what is unproven. Stars are not listed if the goal itself is unreached."""
    patch, goal = current_patch(), known.challenge.stage.terms.goal
    champion, unreached = known.challenge.champion_under(patch), known.proof.unreached
    if known.changed:
        line = " → ".join(choice_name(patch, champion, step.choice) for step in known.changed)
        return [gettext("Its words may be false: “%(line)s” no longer ends as it did.") % {"line": line}]
    wording = gettext("Goal: %(condition)s") if goal in unreached else gettext("Star: %(condition)s")
    return [
        wording % {"condition": condition_text(condition, patch, champion)}
        for condition in ([goal] if goal in unreached else unreached)
    ]
