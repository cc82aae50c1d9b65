"""What a boss announces that it does to the player."""

from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from engine.model.choices import without_item
from engine.model.state import State

HandicapKind = Literal["sealed", "wounded", "cs_behind"]
HANDICAP_KINDS: tuple[HandicapKind, ...] = get_args(HandicapKind)


class Handicap(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`sealed` takes the stance or action `part` off the player's menu. `wounded` starts the player on
    `amount` percent of health, and `cs_behind` gives the opponent that much more CS."""

    kind: HandicapKind
    amount: int = 0
    part: str = ""

    def applied_to(self, state: State) -> State:
        if self.kind == "cs_behind":
            return replace(state, red=replace(state.red, cs=state.red.cs + self.amount))
        if self.kind == "wounded":
            me = state.blue.champion
            hurt = replace(me, hp=min(me.hp, me.stats(state.patch).max_hp * self.amount // 100))
            seen = state.blue.seen and replace(state.blue.seen, hp=hurt.hp)
            return replace(state, blue=replace(state.blue, champion=hurt, seen=seen))
        return state

    def forbids(self, choice: str) -> bool:
        """A sealed skill cannot be thrown into a bush either, and `POTION` seals every kind of potion."""
        parts = choice.replace("_BUSH", "_CAST").split("+")
        return self.kind == "sealed" and (self.part in parts or self.part in map(without_item, parts))
