"""The big moments that mark the scrubber."""

from typing import NamedTuple

from django.utils.translation import gettext

from engine import OPPONENT, SIDES, Frame, Report, Side
from engine.model.events import Attack, Hurt, Recall

_HEAVY_SHARE_OF_HEALTH = 0.15


class Moment(NamedTuple):
    """`side` is whose moment it was."""

    name: str
    side: Side | None


def moment_of(report: Report, frame: Frame) -> Moment | None:
    if frame.winner:
        return Moment(gettext("The end"), None if frame.winner == "draw" else frame.winner)
    hits = [event for event in report.events if isinstance(event, Attack) and event.result == "hit"]
    if ambush := next((hit for hit in hits if hit.ambush), None):
        return Moment(gettext("Ambush"), ambush.by)
    dealt = {side: sum(hit.damage for hit in hits if hit.by == side) for side in SIDES}
    ahead = max(SIDES, key=dealt.__getitem__)
    if dealt[ahead] >= _HEAVY_SHARE_OF_HEALTH * frame.side(OPPONENT[ahead]).max_hp:
        return Moment(gettext("Heavy damage"), None if dealt[ahead] == dealt[OPPONENT[ahead]] else ahead)
    for event in report.events:
        if isinstance(event, Hurt) and event.source == "tower":
            return Moment(gettext("Tower shot"), OPPONENT[event.by])
        if isinstance(event, Recall) and event.stage == "home":
            return Moment(gettext("Back to base"), event.by)
    return None
