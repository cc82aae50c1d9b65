"""A scenario: a position, and optionally turns to play from it."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from engine.checks import loaded
from engine.model.errors import BalanceError, RuleError
from engine.model.lane import BLUE, RED, Side
from engine.model.patch import Patch
from engine.model.state import State
from engine.patches import shipped_patch
from engine.rules.growth import learn
from engine.rules.offers import choices
from engine.rules.setup import Loadout, start
from engine.rules.shop import buy, sell
from engine.rules.turn import Turn, resolve
from engine.rules.validation import check_state
from engine.saving import SavedState

_Preferences = str | Annotated[list[str], Meta(min_length=1)] | None  # None is a timeout.


class FullChoice(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    choice: _Preferences
    learn: tuple[str, ...] = ()
    sell: tuple[str, ...] = ()
    buy: tuple[str, ...] = ()


_Entry = _Preferences | FullChoice
_Kind = TypeVar("_Kind")


class Scenario(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    format: str | None = None
    minions: Literal["wave", "none"] | None = None
    blue: Loadout | None = None
    red: Loadout | None = None
    state: SavedState | None = None
    turns: list[tuple[_Entry, _Entry]] = []

    def position(self, patch: Patch) -> State:
        if self.state is None:
            return start(patch, self.format, self.blue, self.red, self.minions or "wave")
        for key in ("format", "minions", "blue", "red"):
            if getattr(self, key) is not None:
                raise RuleError(f"{key}: cannot be given together with state")
        state = self.state.under(patch)
        check_state(state)
        return state

    def play(self, state: State) -> Iterator[Turn]:
        """The turns, until they run out or the match ends."""
        for blue_entry, red_entry in self.turns:
            if state.outcome:
                return
            try:
                state, blue = _enter(state, BLUE, blue_entry)
                state, red = _enter(state, RED, red_entry)
                turn = resolve(state, blue, red)
            except RuleError as error:
                raise RuleError(f"turn {state.turn + 1}: {error}") from error
            state = turn.after
            yield turn


class ScenarioFile(Scenario, frozen=True):
    """A file may bring its own balance data. A stage may not, since it follows the site's."""

    patch: dict[str, Any] | None = None

    def rules(self) -> Patch:
        try:
            return shipped_patch() if self.patch is None else loaded(self.patch)
        except BalanceError as error:
            raise RuleError(f"patch: {error}") from error


def parse_scenario(text: str) -> Scenario:
    return parse_as(text, Scenario)


def _number(text: str) -> int | msgspec.Raw:
    """Other programs write a level of 3 as 3.0, and JSON makes no difference between them."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else msgspec.Raw(text)


_ANY_JSON = msgspec.json.Decoder(dict[str, Any], float_hook=_number)


def parse_as(text: str, kind: type[_Kind]) -> _Kind:
    try:
        return msgspec.json.decode(msgspec.json.encode(_ANY_JSON.decode(text)), type=kind)
    except (msgspec.ValidationError, RecursionError) as error:
        raise RuleError(str(error)) from error
    except msgspec.DecodeError as error:
        raise RuleError(_malformed(text, str(error))) from error


def _malformed(text: str, message: str) -> str:
    """People look for a line, where the decoder counts bytes."""
    if not (position := re.search(r" \(byte (\d+)\)$", message)):
        return "the JSON is empty or ends too early"
    line = text.encode().count(b"\n", 0, int(position[1])) + 1
    return f"line {line}: {message[: position.start()]}"


def prepare(
    state: State, side: Side, slots: Iterable[str], sold: Iterable[str], bought: Iterable[str]
) -> State:
    for slot in slots:
        state = learn(state, side, slot)
    for item in sold:
        state = sell(state, side, item)
    for item in bought:
        state = buy(state, side, item)
    return state


def _enter(state: State, side: Side, entry: _Entry) -> tuple[State, str | None]:
    if isinstance(entry, FullChoice):
        state = prepare(state, side, entry.learn, entry.sell, entry.buy)
        entry = entry.choice
    if not isinstance(entry, list):
        return state, entry
    offered = choices(state, side)
    return state, next((choice for choice in entry if choice in offered), " or ".join(entry))
