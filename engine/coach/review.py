"""What the coach finds. Chances, costs and mixes are whole percents, exactly as they are shown."""

from math import exp
from typing import Literal

from msgspec import Struct

from engine.model.lane import BLUE, Side
from engine.model.state import Reason as Ending

Verdict = Literal["forced", "late", "decided", "sound", "good_read", "outread", "lucky", "gamble", "mistake"]
Whereabouts = Literal["lane", "bush", "away"]
ERRORS = ("mistake", "gamble", "outread")

# What went wrong that would not have with the better choice. `faults.py` says when each holds.
Fault = Literal[
    "tower",
    "minions",
    "controlled",
    "marked",
    "no_cover",
    "past_cover",
    "undodged",
    "bad_dodge",
    "caught",
    "found",
    "stood",
    "bad_trade",
    "exposed",
    "no_answer",
    "unshielded",
    "blocked",
    "missed",
    "wasted_spell",
    "unused_spell",
    "wasted_skill",
    "early_ultimate",
    "last_hit",
    "few_last_hits",
    "next_last_hit",
    "missed_win",
    "opening",
    "cooldown",
    "free_turn",
    "no_control",
    "weak_attack",
    "no_bait",
    "kill_range",
    "in_reach",
    "let_go",
    "off_the_wave",
    "own_tower",
    "wave_at_tower",
    "siege",
    "free_farm",
    "free_recall",
    "recall",
    "wave",
    "overpush",
    "too_near",
    "too_far",
    "position",
]
# What went right.
Merit = Literal["won", "baited", "locked_down", "foiled", "punished", "traded", "sieged", "farmed"]
RemedyKind = Literal[
    "wins",
    "avoids",
    "shields",
    "spares",
    "survives",
    "no_tower",
    "stays_free",
    "deals",
    "baits",
    "burns",
    "controls",
    "keeps",
    "last_hits",
    "reaches_wave",
    "out_of_kill_range",
    "out_of_reach",
    "threatens_kill",
    "on_the_wave",
    "guards",
    "clears_tower",
    "sieges",
    "denies",
    "interrupts",
    "recalls",
    "thins_wave",
    "holds_wave",
    "farther",
    "nearer",
    "better_placed",
]

# Giving up this many points of an even match scores about 37% for that turn.
_ACCURACY_SCALE = 4
# Beyond this chance, for either side, no choice says much about the player.
DECIDED = 0.04
_UNSCORED = ("forced", "late", "decided")


def leverage(chance: float) -> float:
    """How far a given error moves the chance here, against how far it would in an even match."""
    return max(4 * chance * (1 - chance), 4 * DECIDED * (1 - DECIDED))


class Step(Struct, frozen=True):
    """One stored turn: the saved states around it, and the choices, with None for a timeout."""

    before: bytes
    after: bytes
    blue: str | None
    red: str | None


class Progress(Struct, frozen=True):
    """A match is reviewed from its end. `chance` is blue's before the earliest turn reviewed so far,
    and `work` is how many turns may still be played out."""

    turns_left: int
    chance: float | None = None
    work: int | None = None


class Reason(Struct, frozen=True, array_like=True, omit_defaults=True):
    """`amount` is damage, last hits, cells or turns of cooldown, and `action` is an action's id.

    `detail` is a control, an attack's `Why`, a way to win, a needless evasion, or "sweep" for several CS
    that a push or a skill would have taken. `ending` says how the turn lost the match, and `tower` is
    tower fire that the kind leaves untold.
    """

    kind: Fault | Merit
    amount: int = 0
    action: str = ""
    detail: str = ""
    ending: Ending | None = None
    tower: int = 0

    @property
    def is_needless_evasion(self) -> bool:
        return self.detail in {"hid", "evaded"}

    @property
    def lesson(self) -> str:
        if self.detail == "sweep":
            return "few_last_hits"
        return self.detail if self.is_needless_evasion else self.kind


class Remedy(Struct, frozen=True, array_like=True, omit_defaults=True):
    """What the better choice does against the same reply. `detail` is as a reason's, or the action kept."""

    kind: RemedyKind
    amount: int = 0
    detail: str = ""


class Table(Struct, frozen=True, array_like=True):
    """The played and the sound choices, as the player saw them. `payoffs` has a row for each of `own`."""

    value: int
    own: list[str]
    replies: list[str]
    mix: list[int]
    reply_mix: list[int]
    payoffs: list[list[int]]


class Option(Struct, frozen=True, array_like=True):
    """A choice that the player could try instead, and the reply that shows best what it is worth."""

    choice: str
    sound: bool
    cost: int
    reply: str


class SideReview(Struct, frozen=True, array_like=True, omit_defaults=True):
    """`loss` is what the choice gave up against a sound opponent, in points of an even match.
    `skipped_cs` says that a last hit was offered, and no CS taken.

    In an error, `choice_cost` and `guess_cost` add up to the fall, and `better_after` is the chance
    had `better` met the same reply. A gamble would have paid against `hoped_for`. `repeat` counts the
    side's costlier turns with the same lesson, so that the words can differ. `places` are where the player
    and the opponent began the turn, on which a choice's name depends.
    """

    verdict: Verdict
    choice: str
    reply: str
    loss: int = 0
    skipped_cs: bool = False
    table: Table | None = None
    reason: Reason | None = None
    remedy: Remedy | None = None
    better: str | None = None
    better_after: int = 0
    choice_cost: int = 0
    guess_cost: int = 0
    hoped_for: str | None = None
    repeat: int = 0
    timed_out: bool = False
    options: tuple[Option, ...] = ()
    places: tuple[Whereabouts, Whereabouts] = ("lane", "lane")

    @property
    def fall(self) -> int:
        return self.choice_cost + self.guess_cost

    @property
    def is_mostly_choice(self) -> bool:
        return self.choice_cost > self.guess_cost


class TurnReview(Struct, frozen=True, array_like=True):
    """`before` and `after` are blue's chance of winning, with nothing hidden."""

    turn: int
    before: int
    after: int
    blue: SideReview
    red: SideReview

    def side(self, side: Side) -> SideReview:
        return self.blue if side == BLUE else self.red

    def chances(self, side: Side) -> tuple[int, int]:
        return (self.before, self.after) if side == BLUE else (100 - self.before, 100 - self.after)


def accuracy(turns: list[TurnReview], side: Side) -> int | None:
    """From 0 to 100, by what each choice gave up against a sound opponent. A wrong guess costs nothing."""
    losses = [review.loss for turn in turns if (review := turn.side(side)).verdict not in _UNSCORED]
    return round(100 * sum(exp(-loss / _ACCURACY_SCALE) for loss in losses) / len(losses)) if losses else None
