"""What the clients sent and were told, and what the audit makes of it."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Literal

from msgspec import Struct

from engine import Side

Kind = Literal["invitation", "party", "climb", "api_against_built_in", "api_against_account"]


def stamped(text: str) -> str:
    return f"{datetime.now(UTC):%H:%M:%S.%f} {text}"


class Entry(Struct):
    """One player's turn. `acknowledged` counts the choices in `sent` up to the last that was confirmed.

    The turn has `passed` once a later one was shown. `forgotten` means that a screen went back on either.
    """

    sent: list[str] = []
    acknowledged: int = 0
    learned: list[str] = []
    passed: bool = False
    forgotten: bool = False

    @property
    def may_stand(self) -> list[str]:
        """A change whose answer never came may or may not have counted."""
        return self.sent[max(self.acknowledged - 1, 0) :]

    @property
    def is_confirmed(self) -> bool:
        """A new turn confirms a choice only if it was the only one sent: a change may have come too late."""
        return bool(self.acknowledged) or (self.passed and len(self.sent) == 1)

    def see_chosen(self, chosen: str | None) -> bool:
        """Returns whether that agrees with all that was shown before."""
        if self.passed or (self.acknowledged and chosen not in self.may_stand):
            self.forgotten = True
            return False
        if chosen in self.may_stand:
            self.acknowledged = self.sent.index(chosen, max(self.acknowledged - 1, 0)) + 1
        return True


class Journal(Struct):
    """`lines` are for whoever looks into a failure. `refusals` are answers that the docs rule out."""

    code: str
    lines: list[str] = []
    refusals: list[str] = []

    def note(self, text: str) -> None:
        self.lines.append(stamped(text))

    def note_refusal(self, text: str) -> None:
        self.note(f"REFUSED: {text}")
        self.refusals.append(text)


class MatchLedger(Journal, kw_only=True):
    """`turns` has the sides that clients play, and `winners` the result that each of them was shown."""

    kind: Kind
    turns: dict[Side, dict[int, Entry]] = {}
    winners: dict[Side, str] = {}

    def see(self, side: Side, turn: int, chosen: str | None) -> bool:
        """Returns whether that agrees with all that the side was shown before."""
        entries = self.turns.setdefault(side, {})
        self._pass_turns(side, before=turn)
        agrees = entries.setdefault(turn, Entry()).see_chosen(chosen)
        self.note(f"{side} sees turn {turn}, chosen {chosen}" + ("" if agrees else ": WENT BACK"))
        return agrees

    def see_result(self, side: Side, winner: str) -> None:
        self._pass_turns(side, before=max(self.turns.setdefault(side, {}), default=0) + 1)
        self.winners[side] = winner
        self.note(f"{side} sees the winner: {winner}")

    def _pass_turns(self, side: Side, *, before: int) -> None:
        for number, entry in self.turns[side].items():
            entry.passed |= number < before


class Decided(Struct, frozen=True):
    """A pairing that was shown as done. Its players are members' ids."""

    round: int
    blue: int | None
    red: int | None
    outcome: str
    winner: int | None


class PartyLedger(Journal, kw_only=True):
    """`records` are each member's wins, draws and losses, and like `winner` are those shown at the end."""

    players: int
    decided: list[Decided] = []
    matches: set[str] = set()
    was_ended_early: bool = False
    records: dict[int, tuple[int, int, int]] = {}
    winner: int | None = None


class Purse(Struct, frozen=True):
    """A run as its page showed it at one `step`."""

    step: int
    phase: str
    lives: int
    gold: int
    items: tuple[str, ...]


class ClimbLedger(Journal, kw_only=True):
    """`picks` has the last step that was sent from each of the run's steps, and `result` its end as shown."""

    shown: list[Purse] = []
    picks: dict[int, str] = {}
    matches: list[str] = []
    result: str = "playing"


class Ledgers(Struct):
    matches: dict[str, MatchLedger] = {}
    parties: list[PartyLedger] = []
    climbs: list[ClimbLedger] = []

    @property
    def journals(self) -> list[Journal]:
        return [*self.matches.values(), *self.parties, *self.climbs]

    def of_match(self, code: str, kind: Kind) -> MatchLedger:
        return self.matches.setdefault(code, MatchLedger(code, kind=kind))


Check = Literal[
    "acknowledged_choices_lost",
    "acknowledged_skill_points_lost",
    "screens_that_went_back",
    "turns_repeated_or_skipped",
    "results_changed",
    "matches_stuck",
    "matches_forfeited_or_aborted",
    "turns_timed_out",
    "reserves_charged",
    "requests_wrongly_refused",
    "parties_stuck",
    "pairings_lost_or_forfeited",
    "brackets_or_standings_wrong",
    "climb_steps_lost_or_repeated",
    "climb_fights_lost_or_repeated",
]


Faults = Iterator[tuple[Check, str]]


class Finding(Struct, frozen=True):
    """`code` is that of the match, the party or the run."""

    check: Check
    code: str
    detail: str


class Audit(Struct):
    """`stored` has, for each code with a finding, what the database holds of it."""

    turns_stored: int
    matches_packed: int
    findings: list[Finding]
    stored: dict[str, list[str]]
