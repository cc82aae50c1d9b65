"""A player's habits as the profile shows them, summed over recent matches."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from matches.core.habits import Kind, Situation
from matches.core.models import Seat

RECENT_MATCHES = 30
# With fewer, one turn moves a share by more than five points.
USEFUL_TURNS = 20

_SITUATIONS: dict[Situation, Promise] = {
    "pressed": _("When pressed"),
    "last_hit": _("When a last hit is due"),
    "low": _("When low on health"),
}
_KINDS: dict[Kind, Promise] = {
    "last_hit": _("Last-hits"),
    "push": _("Pushes"),
    "attack": _("Attacks"),
    "step_up": _("Steps up"),
    "dodge": _("Sidesteps"),
    "back_off": _("Backs off"),
    "bush": _("Uses a bush"),
    "wait": _("Waits"),
}


@dataclass(frozen=True)
class Habit:
    situation: Situation
    counts: Counter[Kind]

    @property
    def title(self) -> str:
        return str(_SITUATIONS[self.situation])

    @property
    def turns(self) -> int:
        return self.counts.total()

    @property
    def shares(self) -> list[tuple[str, int]]:
        """Percentages, the commonest first. There are none below `USEFUL_TURNS`."""
        if self.turns < USEFUL_TURNS:
            return []
        return [(str(_KINDS[kind]), round(100 * n / self.turns)) for kind, n in self.counts.most_common()]


def habits_of(seats: QuerySet[Seat]) -> list[Habit]:
    """Pass only the finished seats that the viewer may learn from."""
    habits = [Habit(situation, Counter()) for situation in _SITUATIONS]
    for tally in seats.order_by("-match").values_list("habits", flat=True)[:RECENT_MATCHES]:
        for habit in habits:
            habit.counts.update(tally.get(habit.situation, {}))
    return habits
