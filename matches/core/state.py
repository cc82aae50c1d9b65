"""All that changes while a match is played, as one document, so that a move is one read and one write."""

from typing import Literal

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

import engine
from engine import BLUE, SIDES, Call, Interruption, Report, SavedState, Side, State
from engine.bots import FIRST_HONESTY, Bets, Memory
from engine.model import FORCED, Reason, Winner
from engine.model.events import Attack, MissedCs
from matches.core.compression import plain
from matches.core.fight_state import FightState
from matches.core.remarks import Remarks
from matches.core.stage_state import StageState
from matches.core.verdicts import Verdicts

# Only a stage ends by "goal" or "out_of_turns".
EndReason = Reason | Literal["surrender", "timeout", "aborted", "goal", "out_of_turns"]


class Ending(Struct, frozen=True):
    winner: Winner | None
    reason: EndReason


ABORTED = Ending(None, "aborted")


class Totals(Struct, omit_defaults=True):
    damage: float = 0
    attacks: int = 0
    hits: int = 0
    missed_cs: int = 0

    def count(self, report: Report, side: Side) -> None:
        self.damage += report.damage_by(side)
        for event in report.events:
            if event.by != side:
                continue
            if isinstance(event, Attack):
                self.attacks += 1
                self.hits += event.result == "hit"
            elif isinstance(event, MissedCs):
                self.missed_cs += event.count


class PlayerState(Struct, omit_defaults=True):
    """One side's part outside the rules.

    `stopped` is why "keep farming" ended on the last turn. `deals` counts what was done in the shop.
    `idle` is the only choice of an open turn on which nothing can happen. It is set as the turn opens.
    A player is `gone` while no socket of theirs is open. Leaving or a timeout sets `forfeits_at`.
    `call` is the open turn's, and `honesty` is what a bot makes of the announcements so far.
    """

    totals: Totals
    choice: str | None = None
    farming: bool = False
    stopped: Interruption | None = None
    arrived: bool = False
    has_chosen: bool = False
    reserve: float = 0
    gone: bool = False
    forfeits_at: float | None = None
    rating: tuple[int, int] | None = None
    provisional: bool = False
    wants_rematch: bool = False
    deals: int = 0
    idle: str | None = None
    call: Call | None = None
    verdicts: Verdicts = Verdicts()
    honesty: float = FIRST_HONESTY
    surrendered: bool = False

    def copy(self) -> "PlayerState":
        return replace(self, totals=replace(self.totals))


class MatchState(Struct, omit_defaults=True):
    """`report`, `folded`, `late` and `calls` are those of the last turn played.

    `opened_at` is when the open turn's clock started, and `rematch` the next match's code.
    Only a stage has a `stage_state`, only another bot match `remarks`, and only the hard bot `bets`.
    A `fight` is a climb's.
    """

    version: Literal[1]
    revision: int
    state: SavedState
    report: Report
    blue: PlayerState
    red: PlayerState
    folded: tuple[Side, ...] = ()
    late: tuple[Side, ...] = ()
    ending: Ending | None = None
    turn_seconds: int | None = None
    opened_at: float | None = None
    deadline: float | None = None
    rematch: str | None = None
    bot_memory: Memory | None = None
    stage_state: StageState | None = field(default=None, name="trial")
    calls: tuple[Call, ...] = ()
    remarks: Remarks | None = None
    bets: dict[str, Bets] | None = None
    fight: FightState | None = None

    @classmethod
    def opening(cls, state: State, revision: int = 1, turn_seconds: int | None = None) -> "MatchState":
        report = Report(state.turn, None, None, ())
        blue, red = (PlayerState(Totals(), reserve=turn_seconds or 0) for _ in SIDES)
        return cls(1, revision, SavedState.of(state), report, blue, red, turn_seconds=turn_seconds)

    @property
    def open_turn(self) -> int:
        return self.state.turn + 1

    @property
    def allows_farming(self) -> bool:
        """Whether turns may play themselves. They could pick a choice that a stage or a boss withholds."""
        return not (self.stage_state or (self.fight and self.fight.seals_farming))

    def player(self, side: Side) -> PlayerState:
        return self.blue if side == BLUE else self.red

    def copy(self) -> "MatchState":
        """One that can be changed without changing this."""
        return replace(self, blue=self.blue.copy(), red=self.red.copy())

    def offered(self, state: State, side: Side) -> list[str]:
        """The rules' choices, less those that a stage or a boss withholds. An idle turn has one."""
        if idle := self.player(side).idle:
            return [idle]
        if self.fight and side == BLUE:
            return self.fight.allowed(engine.choices(state, side))
        return (
            self.stage_state.terms.offered(state)
            if self.stage_state and side == BLUE
            else engine.choices(state, side)
        )

    def automatic_choice(self, state: State, side: Side) -> str | None:
        """The choice that plays itself: the only one offered, or the next of "keep farming"."""
        if engine.is_shopping(state, side):
            return None
        if idle := self.player(side).idle:
            return idle
        # A stage may leave one choice to teach it. Only a stun takes the click away there.
        is_taught = self.stage_state and not is_held(state, side)
        offered = engine.choices(state, side) if is_taught else self.offered(state, side)
        if len(offered) == 1:
            return offered[0]
        return engine.farming_choice(engine.view(state, side), side) if self.player(side).farming else None

    def counted(self, ending: Ending) -> Ending:
        """However it ends, a match between people in which one never chose has no result."""
        return ABORTED if self.turn_seconds and not (self.blue.has_chosen and self.red.has_chosen) else ending

    def end(self, ending: Ending) -> None:
        self.ending = self.counted(ending)


encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(MatchState).decode


def decode(stored: bytes | memoryview) -> MatchState:
    return _decode(plain(stored))


def is_held(state: State, side: Side) -> bool:
    """Whether a stun or a charm dictates that side's stance."""
    me = state.team(side).champion
    return not me.away and me.stats(state.patch).control in FORCED
