"""Which patch a stage is played under: the newest that it is proven on."""

from hashlib import sha256

import msgspec
from django.core.cache import cache

from engine.challenges.proofs import Proof, check
from engine.challenges.run import Line
from matches.balance.patches import current_patch, pin, pinned
from matches.challenges.models import Challenge

SEARCH_KEPT_SECONDS = 24 * 3600


def live_digest() -> str:
    return pin(current_patch()).digest


def digest_of(content: object) -> str:
    return sha256(msgspec.json.encode(content, order="sorted")).hexdigest()[:16]


def replayed(challenge: Challenge, digest: str) -> Proof:
    """What its stored lines prove under that patch, in milliseconds."""
    return check(challenge.stage, pinned(digest), challenge.proven_lines)


def searched(challenge: Challenge, digest: str) -> Proof | None:
    """What a recent search found under that patch."""
    kept = cache.get(_search_key(challenge, digest))
    return msgspec.json.decode(kept, type=Proof) if kept else None


def move(challenge: Challenge, digest: str, lines: tuple[Line, ...]) -> None:
    """Unless it was edited since it was read: the lines would be for another stage."""
    unedited = Challenge.objects.filter(pk=challenge.pk, definition=challenge.definition)
    unedited.update(patch=digest, lines=msgspec.to_builtins(lines))


def follow_live_patch() -> None:
    """Move the stages whose known lines hold under it. It never searches."""
    live = live_digest()
    for challenge in Challenge.objects.exclude(patch=live):
        proof = searched(challenge, live) or replayed(challenge, live)
        if not proof.unreached:
            move(challenge, live, proof.lines)


def _search_key(challenge: Challenge, digest: str) -> str:
    return f"proof:{digest_of(challenge.definition)}:{digest}"
