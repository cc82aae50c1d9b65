"""The pool of conditions that goals and stars are drawn from."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import Literal

from msgspec import Struct

from engine.challenges.progress import Progress
from engine.model.lane import BLUE
from engine.model.patch import Patch
from engine.model.state import Reason, State

# A feat is open until it is met. A restraint is kept until it is broken.
Standing = Literal["open", "met", "kept", "broken"]

# A skill, and the swings that follow it, which count as one.
_ATTACKS_PER_TURN = 2
_ALSO_COUNTS_AS = {
    "kill": "win",
    "win_by_tower": "win",
    "win_by_cs": "win",
    "land": "hits",
    "ambushes": "hits",
}


class Condition(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`kind` is a key of `KINDS`, which says whether it takes an `amount` or an `action`."""

    kind: str
    amount: int = 0
    action: str = ""

    def count(self, progress: Progress, state: State) -> float:
        return KINDS[self.kind].count(self, progress, state)

    def standing(self, progress: Progress, state: State) -> Standing:
        count = self.count(progress, state)
        if KINDS[self.kind].is_feat:
            return "met" if count >= max(self.amount, 1) else "open"
        return "broken" if count else "kept"

    def holds(self, progress: Progress, state: State) -> bool:
        return self.standing(progress, state) in {"met", "kept"}

    def counts_for(self, other: "Condition") -> bool:
        """Whether doing this is also doing the other, whatever their amounts."""
        is_same = (self.kind, self.action) == (other.kind, other.action)
        return is_same or _ALSO_COUNTS_AS.get(self.kind) == other.kind

    def implies(self, other: "Condition") -> bool:
        """Whether whoever has met this has met the other too. Only `within` gets easier as it grows."""
        asks_no_less = self.amount <= other.amount if self.kind == "within" else self.amount >= other.amount
        return self.counts_for(other) and asks_no_less


_Count = Callable[[Condition, Progress, State], float]


@dataclass(frozen=True)
class Kind:
    """A feat's `count` is how much of it is done, and a restraint's how often it was broken.

    Only a feat can be a goal.
    """

    is_feat: bool
    count: _Count
    takes_amount: bool = False
    takes_action: bool = False
    most_per_turn: int | None = None

    def fewest_turns(self, condition: Condition) -> int:
        return ceil(condition.amount / self.most_per_turn) if self.most_per_turn else 1


def _won_by(*reasons: Reason) -> Kind:
    def count(_condition: Condition, _progress: Progress, state: State) -> bool:
        return bool(state.outcome and state.outcome.winner == BLUE and state.outcome.reason in reasons)

    return Kind(True, count)


def _total(measure: Callable[[Progress], float], most_per_turn: int | None = None) -> Kind:
    return Kind(True, lambda _, progress, _state: measure(progress), True, most_per_turn=most_per_turn)


def _never(measure: Callable[[Progress], float]) -> Kind:
    return Kind(False, lambda _condition, progress, _state: measure(progress))


def _survived(_condition: Condition, progress: Progress, state: State) -> int:
    """The turn of the player's death does not count."""
    return progress.turns - (state.blue.champion.hp <= 0)


def _landed(condition: Condition, progress: Progress, _state: State) -> int:
    return progress.landed.count(condition.action)


def is_potion(patch: Patch, slot: str) -> bool:
    return slot in patch.balance.items and patch.balance.items[slot].effect == "potion"


def _drank(_condition: Condition, progress: Progress, state: State) -> bool:
    return any(is_potion(state.patch, slot) for slot in progress.used)


KINDS: dict[str, Kind] = {
    "win": _won_by("kill", "tower", "cs", "turn_limit"),
    "kill": _won_by("kill"),
    "win_by_tower": _won_by("tower"),
    "win_by_cs": _won_by("cs"),
    "survive": Kind(True, _survived, takes_amount=True, most_per_turn=1),
    "last_hits": _total(lambda progress: progress.last_hits),
    "hits": _total(lambda progress: len(progress.landed), _ATTACKS_PER_TURN),
    "land": Kind(True, _landed, takes_amount=True, takes_action=True, most_per_turn=1),
    "damage": _total(lambda progress: progress.damage),
    "ambushes": _total(lambda progress: progress.ambushes, 1),
    "evade": _total(lambda progress: progress.evaded, _ATTACKS_PER_TURN),
    "tower_damage": _total(lambda progress: progress.tower_damage),
    "flash_dodge": Kind(True, lambda _condition, progress, _state: progress.flashed_away),
    "within": Kind(False, lambda within, progress, _: progress.turns > within.amount, takes_amount=True),
    "health_above": Kind(
        False, lambda above, progress, _: progress.lowest_health <= above.amount, takes_amount=True
    ),
    "no_potion": Kind(False, _drank),
    "no_flash": _never(lambda progress: "flash" in progress.used),
    "no_ignite": _never(lambda progress: "ignite" in progress.used),
    "no_missed_cs": _never(lambda progress: progress.missed_cs),
    "no_wasted_attack": _never(lambda progress: progress.wasted),
    "untouched": _never(lambda progress: progress.hits_taken),
    "no_tower_shot": _never(lambda progress: progress.tower_shots),
}
