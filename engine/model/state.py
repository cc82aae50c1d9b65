"""The state of a match between two turns. It is never changed in place."""

from typing import Literal, NewType

from msgspec import Struct

from engine.model.balance import ChampionNumbers, Format
from engine.model.buffs import Buffs
from engine.model.lane import BLUE, Point, Side
from engine.model.patch import Kit, Patch, kit, stats
from engine.model.stats import Stats

Winner = Side | Literal["draw"]
Reason = Literal["kill", "cs", "tower", "turn_limit"]


def stowed_slot(slot: str, form: str) -> str:
    """The key in `ready_on` of a skill whose form is not the present one."""
    return f"{slot}.{form}"


class Champion(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """`at` is in its own side's coordinates. Health, energy, experience and gold are fixed-point."""

    id: str
    spells: tuple[str, ...]
    at: Point
    hp: int
    energy: int
    level: int
    experience: int
    gold: int
    items: tuple[str, ...]
    ranks: dict[str, int]
    ready_on: dict[str, int]  # The turn on which each slot is offered again.
    buffs: Buffs = ()
    swing_carry: int = 0
    hidden: bool = False
    channel: int = 0  # Turns of recall channelled so far.
    away: int = 0  # Turns until the champion is back from base.
    recalls: int = 0
    receipts: tuple[tuple[tuple[str, ...], int], ...] = ()  # Items and gold before each deal of this turn.
    form: str = ""

    def stats(self, patch: Patch) -> Stats:
        return stats(patch, self.id, self.level, self.items, self.buffs, self.form)

    def kit(self, patch: Patch) -> Kit:
        return kit(patch, self.id, self.spells, self.items, self.form)

    def numbers(self, patch: Patch) -> ChampionNumbers:
        return patch.balance.champions[self.id].in_form(self.form)

    @property
    def skill_points(self) -> int:
        return self.level - sum(self.ranks.values())


class Wave(Struct, frozen=True, gc=False, cache_hash=True, forbid_unknown_fields=True):
    """Minions that move together, in the order in which they are shot: the first `melee`, then casters."""

    head: float
    melee: int
    hp: tuple[int, ...]


Waves = tuple[Wave, ...]


class Team(Struct, frozen=True, weakref=True, omit_defaults=True, forbid_unknown_fields=True):
    """`seen` is what the opponent knows of the champion, kept only while that differs from the truth."""

    champion: Champion
    cs: int
    tower_hp: int
    waves: Waves  # The leading one first.
    seen: Champion | None = None
    tower_max_hp: int = 0  # Only where the tower began with more than the format's.


class Outcome(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    winner: Winner
    reason: Reason


class State(Struct, frozen=True, gc=False):
    patch: Patch
    format: str
    turn: int  # Turns played so far.
    blue: Team
    red: Team
    outcome: Outcome | None = None

    def team(self, side: Side) -> Team:
        return self.blue if side == BLUE else self.red

    def teams(self, side: Side) -> tuple[Team, Team]:
        """That side's team, then its opponent's."""
        return (self.blue, self.red) if side == BLUE else (self.red, self.blue)

    @property
    def goals(self) -> Format:
        return self.patch.balance.formats[self.format]


# A state without the secrets that its viewer may not know. It can be played on, to look ahead.
View = NewType("View", State)  # type: ignore[misc]  # mypy takes a NewType for an unfrozen subclass.
