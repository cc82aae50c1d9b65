"""Which patch a stage is played under: the newest that it is proven on."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from hashlib import sha256

import msgspec
from asgiref.sync import async_to_sync
from django.core.cache import cache

import engine
from engine.challenges.proofs import Proof, check
from matches.balance.patches import current_patch, pin, pinned
from matches.challenges import jobs
from matches.challenges.models import Challenge
from matches.live.pools import Pool

SEARCH_KEPT_SECONDS = 24 * 3600

_pool = Pool(size=1, courtesy=15)
# Resting the pool would cancel another request's search.
_pool_in_use = threading.Lock()


@dataclass(frozen=True)
class StageProof:
    """A stage under some patch. Until it `is_searched`, what is unreached may only need another line."""

    challenge: Challenge
    proof: Proof
    is_searched: bool

    @property
    def holds(self) -> bool:
        return not self.proof.unreached

    @property
    def is_pending(self) -> bool:
        return not (self.holds or self.is_searched)

    @property
    def is_broken(self) -> bool:
        return self.is_searched and not self.holds


def live_digest() -> str:
    return pin(current_patch()).digest


def digest_of(content: object) -> str:
    return sha256(msgspec.json.encode(content, order="sorted")).hexdigest()[:16]


def replayed(challenge: Challenge, digest: str) -> Proof:
    """What its stored lines prove under that patch, in milliseconds."""
    try:
        return _replayed(msgspec.json.encode((challenge.definition, challenge.lines)), pinned(digest))
    except engine.BalanceError:  # Today's rules can no longer play that patch.
        return check(challenge.stage, current_patch(), ())


@lru_cache(maxsize=128)
def _replayed(stored: bytes, patch: engine.Patch) -> Proof:
    definition, lines = msgspec.json.decode(stored)
    challenge = Challenge(definition=definition, lines=lines)
    return check(challenge.stage, patch, challenge.proven_lines)


def known_proof(challenge: Challenge, digest: str) -> StageProof:
    """What is known without searching: from its stored lines, or else from a recent search."""
    proof = replayed(challenge, digest)
    if proof.unreached and (kept := cache.get(_search_key(challenge, digest))):
        return StageProof(challenge, msgspec.json.decode(kept, type=Proof), is_searched=True)
    return StageProof(challenge, proof, is_searched=False)


def in_worker(job: Callable[[], Proof]) -> Proof:
    with _pool_in_use:
        try:
            return async_to_sync(_pool.run)(job)
        finally:
            _pool.rest()


def here(job: Callable[[], Proof]) -> Proof:
    """For a command, which has no players to hold up."""
    return job()


def settled(
    challenge: Challenge, digest: str, run: Callable[[Callable[[], Proof]], Proof] = in_worker
) -> StageProof:
    """Searches if it must. That takes seconds, so never call it in a transaction: SQLite has one writer."""
    known = known_proof(challenge, digest)
    if not known.is_pending:
        return known
    data = engine.dump_patch(pinned(digest))
    proof = run(partial(jobs.search, challenge.definition, data, known.proof.lines))
    cache.set(_search_key(challenge, digest), msgspec.json.encode(proof), SEARCH_KEPT_SECONDS)
    return StageProof(challenge, proof, is_searched=True)


def follow_live_patch() -> None:
    """Move the stages whose known lines hold under it. It never searches."""
    live = live_digest()
    for challenge in Challenge.objects.exclude(patch=live):
        if (known := known_proof(challenge, live)).holds:
            unedited = Challenge.objects.filter(pk=challenge.pk, definition=challenge.definition)
            unedited.update(patch=live, lines=msgspec.to_builtins(known.proof.lines))


def _search_key(challenge: Challenge, digest: str) -> str:
    return f"proof:{digest_of(challenge.definition)}:{digest}"
