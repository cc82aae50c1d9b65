"""The solver's searches, as background work: one for a stage and a patch, whoever asks and however often."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from functools import partial

import msgspec

import engine
from matches.challenges import jobs
from matches.challenges.models import Challenge, Search
from matches.challenges.patches import StageProof, digest_of, follow_live_patch, known_proof
from matches.core.patches import pinned
from matches.runtime.background import Queue, Steps


def request_search(challenge: Challenge, digest: str, *, tests_stars: bool = False) -> Search:
    """Return the search that is waiting or done, or else a new one."""
    return Search.objects.get_or_create(
        stage=digest_of(challenge.definition),
        patch_id=digest,
        tests_stars=tests_stars,
        defaults={"definition": challenge.definition, "lines": challenge.lines},
    )[0]


def searched_here(challenge: Challenge, digest: str) -> StageProof:
    """Search in this process if need be. That takes seconds, so it is only for a command."""
    if known_proof(challenge, digest).is_pending:
        search = request_search(challenge, digest)
        _store(search, _job(search)())
    return known_proof(challenge, digest)


def _job(search: Search) -> Callable[[], jobs.Findings]:
    data, lines = engine.dump_patch(pinned(search.patch_id)), Challenge(lines=search.lines).proven_lines
    return partial(jobs.search, search.definition, data, lines, tests_stars=search.tests_stars)


def _store(search: Search, findings: jobs.Findings) -> None:
    Search.objects.filter(pk=search.pk).update(findings=msgspec.to_builtins(findings))


def _search(search: Search) -> Steps:
    try:
        findings = yield _job(search)
    except (BrokenExecutor, engine.BalanceError):
        findings = jobs.Findings()
    _store(search, findings)
    follow_live_patch()


# The newest comes first: older ones may be for a draft that has since changed.
searches = Queue(Search.objects.filter(findings__isnull=True).order_by("-pk"), _search, niceness=15)
