"""A choice is a stance, an action, or both. This file says which pairs exist; `rules.offers` says when."""

from functools import lru_cache
from sys import intern
from typing import Any, Final, Literal, get_args

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from engine.model.abilities import Action, Amounts, Cause, Dash
from engine.model.balance import AbilityNumbers
from engine.model.buffs import Control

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
    "STUNNED",
    "CHARMED",
    "AIRBORNE",
]
STANCES: Final[tuple[Stance, ...]] = get_args(Stance)
# The only stance of a champion under that control.
FORCED: Final[dict[Control | None, Stance]] = {"stun": "STUNNED", "charm": "CHARMED", "airborne": "AIRBORNE"}
LAST_HITTING: Final = frozenset({"CS_SAFE", "CS_PUSH"})
ULTIMATE: Final = "R"
BASIC_ATTACK: Final = "AA_CHAMP"
KITE: Final = f"HARASS_POS+{BASIC_ATTACK}"

Motion = Stance | Dash | Literal["stand"]
Source = Literal["skill", "passive", "spell", "item"]

_SELF_CAST_STANCES: Final[tuple[Stance, ...]] = ("CS_SAFE", "WAIT", "ALL_IN", "RETREAT")
PAIRING: Final = frozenset({*_SELF_CAST_STANCES, "CS_PUSH", *FORCED.values()})  # Those that can have a move.


class Move(Struct, frozen=True, eq=False):
    """An action joined to its numbers. `slot` is the skill's letter, or the spell's or item's id."""

    action: Action[Any]
    source: Source
    slot: str
    numbers: AbilityNumbers
    amounts: Amounts
    costs: tuple[int, ...]
    reach: int
    highest_cost: int
    inner: int
    cause: Cause  # Of casting it.

    @property
    def is_ultimate(self) -> bool:
        return self.slot == ULTIMATE and self.action.from_form is None

    def cost(self, rank: int) -> int:
        return self.costs[rank - 1] if len(self.costs) > 1 else self.costs[0]

    def works_under(self, control: Control | None) -> bool:
        """Silence stops skills and Flash. Anything harder leaves only the other spells, and potions."""
        if control is None:
            return True
        if self.source == "skill" or self.action.dash:
            return False
        return control == "silence" or self.source == "spell" or self.action.delivery is None


class Choice(Struct, frozen=True, eq=False):
    """`aimed` means that the move is an attack on the opponent; `swings` that basic attacks follow."""

    id: str
    motion: Motion
    stance: Stance | None = None
    move: Move | None = None
    aimed: bool = False
    blind: bool = False
    swings: bool = False
    fixed_swings: int = 0
    attacks: bool = False
    offensive: bool = False
    may_swing: bool = False  # At anything: the opponent, minions or the tower.
    gait: str = ""  # The same for choices that move alike, and are alike as targets.

    def __post_init__(self) -> None:
        dash_cells = self.move.reach if self.move and self.move.action.dash else 0
        force_setattr(self, "offensive", self.aimed or self.swings)
        force_setattr(self, "may_swing", self.swings or self.stance in {*LAST_HITTING, "AA_TOWER"})
        force_setattr(self, "gait", intern(f"{self.motion} {dash_cells} {self.attacks}"))


def item_action(action: str, item: str) -> str:
    """The id of an action that several of a patch's items share, as in `POTION-elixir`."""
    return f"{action}-{item}"


def without_item(action_or_choice: str) -> str:
    return action_or_choice.partition("-")[0]


def item_of(action_or_choice: str) -> str:
    return action_or_choice.partition("-")[2]


# Kits share their choices, so that what is remembered about one serves them all.
_PLAIN = (
    *(Choice(each, each, each, swings=each == "ALL_IN", attacks=each == "ALL_IN") for each in STANCES),
    Choice(BASIC_ATTACK, "stand", swings=True, attacks=True),
)
_KITING = Choice(KITE, "HARASS_POS", "HARASS_POS", swings=True, fixed_swings=1, attacks=True)


def plain_choices(*, ranged: bool) -> tuple[Choice, ...]:
    return (*_PLAIN, _KITING) if ranged else _PLAIN


@lru_cache(maxsize=512)
def choices_with(move: Move) -> tuple[Choice, ...]:
    choices = _attack_choices(move) if move.action.delivery else _own_choices(move)
    aimed = move.action.delivery is not None
    held = [_paired(stance, move, aimed=aimed) for why, stance in FORCED.items() if move.works_under(why)]
    return (*choices, *held)


def _paired(stance: Stance, move: Move, *, aimed: bool = False) -> Choice:
    action = move.action
    swings = stance == "ALL_IN" and not action.replaces_swings
    attacks = swings or action.delivery is not None
    return Choice(f"{stance}+{action.id}", stance, stance, move, aimed, swings=swings, attacks=attacks)


def _own_choices(move: Move) -> list[Choice]:
    action = move.action
    if action.dash:
        return [Choice(action.id, action.dash, move=move)]
    if action.opens_fire:
        return [Choice(action.id, "stand", move=move, swings=True, attacks=True)]
    return [_paired(stance, move) for stance in _SELF_CAST_STANCES if stance in (action.stances or STANCES)]


def _attack_choices(move: Move) -> list[Choice]:
    action = move.action
    alone = Choice(action.id, action.dash or "stand", move=move, aimed=True, attacks=True)
    if action.dash:
        swings = move.numbers.recast_swings if action.recast else 0
        return [replace(alone, swings=swings > 0 or action.then_swings, fixed_swings=swings)]
    choices = [alone, _paired("ALL_IN", move, aimed=True)]
    if action.clears_waves:
        choices.append(_paired("CS_PUSH", move))
    if action.delivery == "skillshot":
        choices.append(replace(alone, id=action.id.removesuffix("_CAST") + "_BUSH", blind=True))
    return choices
