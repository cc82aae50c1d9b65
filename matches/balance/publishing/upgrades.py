"""What a start of the site does with the shipped data, which a new version may have changed."""

import engine
from matches.balance import draft
from matches.balance.changes import changes_between
from matches.balance.models import Edit, Release
from matches.balance.patches import pin, pinned, stored_sheets
from matches.balance.publishing.merging import merged
from matches.balance.publishing.service import live_release, release_next
from matches.balance.tables import Sheets
from matches.models import Patch


def adopt_shipped_data() -> None:
    """Stores the baseline, and merges news into the draft. Live numbers change only by a numbered patch."""
    with draft.locked() as state:
        live, shipped = live_release().patch, pin(engine.shipped_patch())
        old, new = stored_sheets(state.shipped or shipped), stored_sheets(shipped)
        wanted = pin(_playable(live, old, new))
        if changes_between(old, new):
            with draft.editing(None, Edit.Way.UPGRADE) as sheets:
                draft.overwrite(merged(old, new, sheets))
            if not (Release.objects.filter(automatic=False).exists() or changes_between(draft.read(), new)):
                wanted = shipped
        if wanted != live:
            release_next(wanted, automatic=True)
        state.shipped = shipped
        state.save()


def _playable(live: Patch, old: Sheets, new: Sheets) -> engine.Patch:
    """The nearest to the live patch that today's rules can play: nearly always that patch itself."""
    try:
        return pinned(live.digest)
    except engine.BalanceError:
        return draft.check(merged(old, new, stored_sheets(live))).patch or engine.shipped_patch()
