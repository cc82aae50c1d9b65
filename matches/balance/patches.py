from functools import lru_cache
from hashlib import sha256

import engine
from matches.balance.publishing.models import Release
from matches.models import Patch


def current_patch() -> engine.Patch:
    """The patch that a new match gets. Asking the database each time is what makes every process agree."""
    digest = Release.objects.values_list("patch", flat=True).first()
    return pinned(digest) if digest else engine.shipped_patch()


def pin(patch: engine.Patch) -> Patch:
    data = engine.dump_patch(patch)
    return Patch.objects.get_or_create(
        digest=sha256(data).hexdigest()[:16], defaults={"data": data.decode()}
    )[0]


@lru_cache(maxsize=32)
def pinned(digest: str) -> engine.Patch:
    return engine.load_patch(Patch.objects.get(pk=digest).data)
