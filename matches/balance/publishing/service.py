"""The only code that makes a release. It holds the draft's lock, so releases come one at a time."""

from dataclasses import asdict, dataclass

from django.utils.translation import gettext as _

import engine
from accounts.models import User
from matches.balance import draft
from matches.balance.changes import Change, changes_between
from matches.balance.models import Release
from matches.balance.patches import current_patch, pin
from matches.balance.publishing.models import BASELINE
from matches.balance.tables import Sheets, sheets_of


class PublishError(Exception):
    """Its message is for the designer."""


@dataclass(frozen=True)
class Notes:
    reason: str = ""
    feel: str = ""
    feedback: str = ""
    known_issues: str = ""


def unpublished(sheets: Sheets) -> list[Change]:
    return changes_between(sheets_of(current_patch().balance), sheets)


def publish(*, by: User | None, notes: Notes, seen: str | None = None) -> Release:
    """`seen` is the fingerprint of the draft that the designer looked at."""
    with draft.locked():
        checked = draft.check()
        if seen is not None and seen != draft.fingerprint(checked.sheets):
            raise PublishError(_("The draft has changed since you looked at it. Check the changes again."))
        if checked.patch is None:
            raise PublishError(_("The draft has errors. Fix them before you publish."))
        if not unpublished(checked.sheets):
            raise PublishError(_("The draft is the same as the live patch, so there is nothing to publish."))
        return Release.objects.create(
            number=live_release().number + 1, patch=pin(checked.patch), by=by, **asdict(notes)
        )


def live_release() -> Release:
    """The first use stores the shipped data as the baseline."""
    return (
        Release.objects.first()
        or Release.objects.get_or_create(
            number=BASELINE, defaults={"patch": pin(engine.shipped_patch()), "automatic": True}
        )[0]
    )
