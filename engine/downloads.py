"""Playing a match's download again. docs/replays.md describes the file."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Any, Literal, get_args

from msgspec import UNSET, Meta, Struct
from msgspec.structs import replace

from engine.frames import Frame, frame
from engine.model.errors import RuleError
from engine.model.events import Report
from engine.model.lane import SIDES, Side
from engine.model.state import Reason, State, Winner
from engine.model.units import LARGEST, fixed
from engine.preparations import Preparation, income
from engine.rules.setup import Loadout
from engine.rules.shop import is_shopping, outfitted
from engine.rules.turn import Turn, resolve
from engine.saving import SavedState
from engine.scenario import ScenarioFile, prepare

FORMAT = "ib-lol-talk-replay"
VERSION = 1


class Result(Struct, frozen=True):
    winner: Winner | None
    reason: str

    @property
    def is_by_the_rules(self) -> bool:
        """A surrender, a timeout and an abort happen on the site, and no turn brings them about."""
        return self.reason in get_args(Reason)


class _Choices(Struct, frozen=True):
    blue: str | None
    red: str | None


class _Turn(Struct, frozen=True):
    choices: _Choices
    timed_out: tuple[Side, ...]
    frame: Frame
    prepared: dict[Side, Preparation] = {}


class Download(Struct, frozen=True):
    """A file from release 0.1.0 has no `start`, `balance` or `prepared`, and its frames stand in for them."""

    version: Literal[1]
    game_format: str
    patch: str
    result: Result
    turns: Annotated[list[_Turn], Meta(min_length=1)]
    start: SavedState | None = None
    balance: dict[str, Any] | None = None

    def play(self) -> Iterator[tuple[State, Report]]:
        """The opening, and then each turn for as long as it comes out as the file says that it did."""
        opening = self._opening()
        patch, number = opening.rules(), self.turns[0].frame.turn
        try:
            state = _checked(opening.position(patch), self.turns[0])
            yield state, Report(state.turn, None, None, ())
            for before, stored in pairwise(self.turns):
                number += 1
                turn = _played(state, before, stored)
                state = _checked(turn.after, stored)
                yield state, turn.report
        except RuleError as error:
            raise RuleError(f"turn {number}: {error}. {self._cause()}") from error

    def _opening(self) -> ScenarioFile:
        if self.start:
            return ScenarioFile(state=self.start, patch=self.balance)
        first = self.turns[0].frame
        if first.turn:
            raise RuleError(
                f"this match began after turn {first.turn}, and the file lacks that position. "
                "Download it again"
            )
        blue, red = (Loadout(me.champion, me.spells, items=me.items) for me in (first.blue, first.red))
        return ScenarioFile(self.game_format, blue=blue, red=red, patch=self.balance)

    def _cause(self) -> str:
        if self.balance is None:
            return (
                f"The file lacks the numbers of patch {self.patch}, so the shipped ones were used. "
                "Download it again"
            )
        return "The file was edited, or the match was played under other rules"


def _played(state: State, before: _Turn, stored: _Turn) -> Turn:
    blue, red = (None if side in stored.timed_out else getattr(stored.choices, side) for side in SIDES)
    for side in SIDES:
        done = stored.prepared.get(side)
        done = done or Preparation.between(before.frame.side(side), stored.frame.side(side))
        state = prepare(state, side, done.learn, done.sell, done.buy)
    for side in SIDES:
        if is_shopping(state, side):
            # Buying and selling again loses gold and reorders the bag, which only the frame shows.
            me, shown = state.team(side).champion, stored.frame.side(side)
            items = shown.items if sorted(shown.items) == sorted(me.items) else me.items
            left = fixed(min(max(shown.gold, 0), LARGEST**2)) - income(state, side, blue, red)
            state = outfitted(state, side, items, max(min(me.gold, left), 0))
    return resolve(state, blue, red)


def _checked(state: State, stored: _Turn) -> State:
    reached = frame(state)
    if stored.frame.blue.cover is UNSET:
        reached = replace(
            reached, blue=replace(reached.blue, cover=UNSET), red=replace(reached.red, cover=UNSET)
        )
    if reached != stored.frame:
        raise RuleError("the position is not the one in the file")
    return state
