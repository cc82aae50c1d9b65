"""What a patch does to the stages, as a designer is told it."""

from dataclasses import dataclass

from django.utils.translation import gettext

from matches.balance.patches import current_patch
from matches.challenges.models import Challenge
from matches.challenges.patches import Trial, live_digest, trial
from matches.challenges.words import condition_text


@dataclass(frozen=True)
class Trials:
    """`broken` has each stage with what it loses."""

    digest: str
    is_live: bool
    total: int
    holding: int
    pending: list[Trial]
    broken: list[tuple[Challenge, list[str]]]


def trials_under(digest: str) -> Trials:
    """It never searches."""
    tried = [trial(challenge, digest) for challenge in Challenge.objects.all()]
    return Trials(
        digest,
        is_live=digest == live_digest(),
        total=len(tried),
        holding=sum(each.holds for each in tried),
        pending=[each for each in tried if each.is_pending],
        broken=[(each.challenge, losses(each)) for each in tried if each.is_broken],
    )


def losses(tried: Trial) -> list[str]:
    """What is unproven. With no line to the goal, the stars were not searched for."""
    patch, goal = current_patch(), tried.challenge.stage.terms.goal
    champion, unreached = tried.challenge.champion_under(patch), tried.proof.unreached
    wording = gettext("Goal: %(condition)s") if goal in unreached else gettext("Star: %(condition)s")
    return [
        wording % {"condition": condition_text(condition, patch, champion)}
        for condition in ([goal] if goal in unreached else unreached)
    ]
