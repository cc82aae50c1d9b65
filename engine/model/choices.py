"""A choice is a stance, an action, or both. This file says which pairs exist; `rules.offers` says when."""

from typing import Any, Final, Literal, get_args

from msgspec import Struct

from engine.model.abilities import Action, Amounts, Dash
from engine.model.balance import AbilityNumbers

Stance = Literal[
    "CS_SAFE",
    "WAIT",
    "CS_PUSH",
    "PRESS",
    "HARASS_POS",
    "ALL_IN",
    "MV_DODGE",
    "RETREAT",
    "BUSH_IN",
    "BUSH_OUT",
    "AA_TOWER",
    "RECALL",
]
STANCES: Final[tuple[Stance, ...]] = get_args(Stance)
BASIC_ATTACK: Final = "AA_CHAMP"
KITE: Final = f"HARASS_POS+{BASIC_ATTACK}"

Motion = Stance | Dash | Literal["stand"]
Source = Literal["skill", "passive", "spell", "item"]

_SELF_CAST_STANCES: Final[tuple[Stance, ...]] = ("CS_SAFE", "WAIT", "ALL_IN", "RETREAT")


class Move(Struct, frozen=True, eq=False):
    """An action joined to its numbers. `slot` is the skill's letter, or the spell's or item's id."""

    action: Action[Any]
    source: Source
    slot: str
    numbers: AbilityNumbers
    amounts: Amounts
    costs: tuple[int, ...]
    reach: int
    is_free: bool = False

    def cost(self, rank: int) -> int:
        return self.costs[rank - 1] if len(self.costs) > 1 else self.costs[0]


class Choice(Struct, frozen=True, eq=False):
    """`aimed` means that the move is an attack on the opponent; `swings` that basic attacks on him follow."""

    id: str
    motion: Motion
    stance: Stance | None = None
    move: Move | None = None
    aimed: bool = False
    blind: bool = False
    swings: bool = False
    fixed_swings: int = 0
    attacks: bool = False


def item_action(action: str, item: str) -> str:
    """The id of an action that several of a patch's items share, as in `POTION-elixir`."""
    return f"{action}-{item}"


def without_item(action_or_choice: str) -> str:
    return action_or_choice.partition("-")[0]


def item_of(action_or_choice: str) -> str:
    return action_or_choice.partition("-")[2]


def plain_choices(*, ranged: bool) -> list[Choice]:
    choices = [
        Choice(stance, stance, stance, swings=stance == "ALL_IN", attacks=stance == "ALL_IN")
        for stance in STANCES
    ]
    choices.append(Choice(BASIC_ATTACK, "stand", swings=True, attacks=True))
    if ranged:
        choices.append(Choice(KITE, "HARASS_POS", "HARASS_POS", swings=True, fixed_swings=1, attacks=True))
    return choices


def choices_with(move: Move) -> list[Choice]:
    action = move.action

    def paired(stance: Stance, *, aimed: bool = False) -> Choice:
        swings = stance == "ALL_IN"
        attacks = swings or action.delivery is not None
        return Choice(f"{stance}+{action.id}", stance, stance, move, aimed, swings=swings, attacks=attacks)

    if action.delivery is None:
        if action.dash:
            return [Choice(action.id, action.dash, move=move)]
        return [paired(stance) for stance in _SELF_CAST_STANCES]
    if action.dash:
        swings = move.numbers.recast_swings if action.recast else 0
        return [
            Choice(
                action.id,
                action.dash,
                move=move,
                aimed=True,
                swings=swings > 0,
                fixed_swings=swings,
                attacks=True,
            )
        ]

    choices = [Choice(action.id, "stand", move=move, aimed=True, attacks=True), paired("ALL_IN", aimed=True)]
    if action.delivery == "area":
        choices.append(paired("CS_PUSH"))
    if action.delivery == "skillshot":
        blind_id = action.id.removesuffix("_CAST") + "_BUSH"
        choices.append(Choice(blind_id, "stand", move=move, aimed=True, blind=True, attacks=True))
    return choices
