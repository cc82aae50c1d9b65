"""A state as versioned JSON. The patch is not part of it."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from engine.model.patch import Patch
from engine.model.state import Outcome, State, Team


class SavedState(Struct, frozen=True, forbid_unknown_fields=True):
    version: Literal[1]
    format: str
    turn: Annotated[int, Meta(ge=0)]
    blue: Team
    red: Team
    outcome: Outcome | None = None

    @classmethod
    def of(cls, state: State) -> "SavedState":
        return cls(1, state.format, state.turn, state.blue, state.red, state.outcome)

    def under(self, patch: Patch) -> State:
        return State(patch.in_format(self.format), self.format, self.turn, self.blue, self.red, self.outcome)


_decoder = msgspec.json.Decoder(SavedState)


def dump_state(state: State) -> bytes:
    return msgspec.json.encode(SavedState.of(state))


def load_state(data: bytes | str, patch: Patch) -> State:
    return _decoder.decode(data).under(patch)
