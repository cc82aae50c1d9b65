from functools import lru_cache
from hashlib import sha256

import msgspec

import engine
from matches.balance.publishing.defaults import with_defaults
from matches.balance.publishing.models import Release
from matches.balance.tables import TABLES, Sheets
from matches.models import Match, Patch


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
    data = Patch.objects.get(pk=digest).data
    try:
        return engine.load_patch(data)
    except engine.BalanceError:
        return engine.load_patch(with_defaults(data))


def stored_sheets(patch: Patch) -> Sheets:
    """As it was stored, whether or not today's rules could play it."""
    document = msgspec.json.decode(patch.data)
    return {table: list(table.rows_in(document)) for table in TABLES}


def release_of(match: Match) -> Release | None:
    """A rollback gives the same data a second number. None for data from before the baseline."""
    same = Release.objects.filter(patch=match.patch_id)
    return same.filter(at__lte=match.created_at).first() or same.last()
