"""The only code that makes a release. It holds the draft's lock, so releases come one at a time."""

from dataclasses import asdict, dataclass
from functools import lru_cache

from django.dispatch import Signal
from django.utils.translation import gettext as _

import engine
from accounts.models import User
from matches.balance import draft
from matches.balance.changes import Change, changes_between
from matches.balance.keyed import as_sheets, rows_of
from matches.balance.merging import Decisions, Merge, merge
from matches.balance.models import Edit
from matches.balance.published import sheets_to_read
from matches.balance.tables import Sheets
from matches.core.models import Patch
from matches.core.patches import current_patch, pin, pinned
from matches.core.releases import BASELINE, Release

# Sent once a new patch is live.
published = Signal()


class PublishError(Exception):
    """Its message is for the designer."""


@dataclass(frozen=True)
class Notes:
    reason: str = ""
    feel: str = ""
    feedback: str = ""
    known_issues: str = ""


def unpublished(sheets: Sheets) -> list[Change]:
    return changes_between(sheets_to_read(current_patch()), sheets)


def count_unpublished(checked: draft.Checked) -> int:
    return _count_changes(current_patch(), checked.content)


@lru_cache(maxsize=2)
def _count_changes(live: engine.Patch, content: draft.Content) -> int:
    return len(changes_between(sheets_to_read(live), content.sheets))


def publish(*, by: User | None, notes: Notes, seen: str | None = None, over: int | None = None) -> Release:
    """`seen` is the draft's fingerprint, and `over` the live patch's number, when the designer looked."""
    with draft.locked():
        checked = draft.check()
        _require_unchanged(checked.sheets, seen, over)
        if checked.patch is None:
            raise PublishError(_("The draft has errors. Fix them before you publish."))
        if not unpublished(checked.sheets):
            raise PublishError(_("The draft is the same as the live patch, so there is nothing to publish."))
        release = release_next(pin(checked.patch), by=by, **asdict(notes))
    published.send(Release)
    return release


def restoring(release: Release) -> list[Change]:
    """Return what a rollback to the release would change for players."""
    try:
        changes = unpublished(sheets_to_read(pinned(release.patch_id)))
    except engine.BalanceError as error:
        message = _("This version of the game can no longer play that patch: %(error)s")
        raise PublishError(message % {"error": error}) from error
    if not changes:
        raise PublishError(_("The live patch already has these numbers."))
    return changes


def following(release: Release, sheets: Sheets) -> Merge:
    """Return what a rollback to the release would do to the draft."""
    live, restored = (rows_of(sheets_to_read(each)) for each in (current_patch(), pinned(release.patch_id)))
    return merge(base=live, draft=rows_of(sheets), incoming=restored)


def roll_back(
    *,
    to: Release,
    by: User | None,
    notes: Notes,
    draft_follows: bool,
    over: int | None = None,
    decisions: Decisions | None = None,
) -> Release:
    """Publish an earlier patch again. A draft that follows it keeps its unpublished edits on top."""
    with draft.editing(by, Edit.Way.RESET) as sheets:
        _require_unchanged(sheets, None, over)
        restoring(to)
        if draft_follows:
            both = following(to, sheets)
            if both.undecided(decisions or {}):
                raise PublishError(_("Nothing was published. Choose which value the draft keeps, below."))
            draft.overwrite(as_sheets(both.whole_result(decisions or {})))
        release = release_next(pin(pinned(to.patch_id)), by=by, restores=to, **asdict(notes))
    published.send(Release)
    return release


def live_release() -> Release:
    """The first use stores the shipped data as the baseline."""
    return (
        Release.objects.first()
        or Release.objects.get_or_create(
            number=BASELINE, defaults={"patch": pin(engine.shipped_patch()), "automatic": True}
        )[0]
    )


def release_next(patch: Patch, **fields: object) -> Release:
    """Create the next release. The caller must hold `draft.locked`."""
    return Release.objects.create(number=live_release().number + 1, patch=patch, **fields)


def _require_unchanged(sheets: Sheets, seen: str | None, over: int | None) -> None:
    if over is not None and over != (live := live_release().number):
        message = _("Patch %(number)s was published in the meantime. Check the changes again.")
        raise PublishError(message % {"number": live})
    if seen is not None and seen != draft.fingerprint(sheets):
        raise PublishError(_("The draft has changed since you looked at it. Check the changes again."))
