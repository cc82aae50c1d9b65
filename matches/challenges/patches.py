"""Which patch a stage is played under: the newest that it is proven on."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256

import msgspec

import engine
from engine.challenges import Line, Proof, changed_line, check
from matches.challenges.models import TUTORIAL, Challenge, Search
from matches.core.patches import current_patch, pin, pinned


@dataclass(frozen=True)
class StageProof:
    """What is proven of a stage under one patch. Until `is_searched`, another line may reach the rest.

    `changed` is a tutorial line that ends differently under this patch, so the stage's text may be false.
    """

    challenge: Challenge
    proof: Proof
    is_searched: bool = False
    changed: Line | None = None

    @property
    def holds(self) -> bool:
        return not (self.proof.unreached or self.changed)

    @property
    def is_pending(self) -> bool:
        return bool(self.proof.unreached) and not self.is_searched

    @property
    def is_broken(self) -> bool:
        return not (self.holds or self.is_pending)


def live_digest() -> str:
    return pin(current_patch()).digest


def digest_of(content: object) -> str:
    return sha256(msgspec.json.encode(content, order="sorted")).hexdigest()[:16]


def replayed(challenge: Challenge, digest: str) -> Proof:
    """Return what the challenge's stored lines prove under the patch. This takes milliseconds."""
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
    """What is known without searching: from its stored lines, or else from a finished search."""
    proof, search = replayed(challenge, digest), None
    if proof.unreached:
        done = Search.objects.filter(patch=digest, findings__isnull=False)
        if search := done.filter(stage=digest_of(challenge.definition)).first():
            proof = found_by(search)
    changed = None if proof.unreached else _changed_line(challenge, digest)
    return StageProof(challenge, proof, search is not None, changed)


def found_by(search: Search) -> Proof:
    """The lines are played again, because the rules may have changed since the search."""
    assert search.findings
    return replayed(Challenge(definition=search.definition, lines=search.findings["lines"]), search.patch_id)


def _changed_line(challenge: Challenge, digest: str) -> Line | None:
    """Find a tutorial line that ends differently under the patch: the text describes each outcome."""
    own = challenge.patch_id
    if challenge.chapter != TUTORIAL or digest == own or replayed(challenge, own).unreached:
        return None
    return changed_line(challenge.stage, pinned(own), pinned(digest))


def follow_live_patch() -> None:
    """Move to the live patch every stage whose known lines hold under it, without searching."""
    live = live_digest()
    for challenge in Challenge.objects.exclude(patch=live):
        if (known := known_proof(challenge, live)).holds:
            unedited = Challenge.objects.filter(pk=challenge.pk, definition=challenge.definition)
            unedited.update(patch=live, lines=msgspec.to_builtins(known.proof.lines))
