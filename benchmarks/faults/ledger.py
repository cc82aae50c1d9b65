"""What the clients sent and were told."""

from msgspec import Struct, field

from engine import SIDES, Side


class Entry(Struct):
    """One player's turn. `acknowledged` counts the choices in `sent` up to the last that was confirmed.

    `forgotten` means that a later screen no longer showed something that had been confirmed.
    """

    sent: list[str] = []
    acknowledged: int = 0
    learned: list[str] = []
    forgotten: bool = False

    @property
    def may_stand(self) -> list[str]:
        """A change whose answer never came may or may not have counted."""
        return self.sent[max(self.acknowledged - 1, 0) :]

    def see_chosen(self, chosen: str | None) -> None:
        if self.acknowledged and chosen not in self.may_stand:
            self.forgotten = True
        elif self.sent and chosen == self.sent[-1]:
            self.acknowledged = len(self.sent)

    def see_next_turn(self) -> None:
        """A new turn confirms a choice only if it was the only one sent: a change may have come too late."""
        if len(self.sent) == 1:
            self.acknowledged = 1


class Ledger(Struct):
    """One match. `seen_to_end` are the sides that were shown its result."""

    code: str
    turns: dict[Side, dict[int, Entry]] = field(default_factory=lambda: {side: {} for side in SIDES})
    seen_to_end: set[Side] = set()


class Findings(Struct):
    """Each is a list of descriptions, and empty in a run that passes."""

    acknowledged_choices_lost: list[str] = []
    acknowledged_skill_points_lost: list[str] = []
    turns_repeated_or_skipped: list[str] = []
    matches_stuck: list[str] = []
    matches_forfeited_or_aborted: list[str] = []
    turns_timed_out: list[str] = []
    reserves_charged: list[str] = []


class Audit(Struct):
    turns_stored: int
    findings: Findings
