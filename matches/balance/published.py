"""Published patches as the draft's tables."""

from functools import lru_cache

import engine
from matches.balance.tables import Sheets, sheets_in, sheets_of
from matches.core.models import Patch


@lru_cache(maxsize=2)
def sheets_to_read(patch: engine.Patch) -> Sheets:
    """Return cached tables, which callers must not change."""
    return sheets_of(patch.balance)


def stored_sheets(patch: Patch) -> Sheets:
    """Read the stored data, even if today's rules cannot play it."""
    return sheets_in(patch.data)
