"""Counting habits as turns resolve: which kind of choice a player made in which situation."""

from collections.abc import Iterator
from typing import Literal

import engine
from engine import EVASIVE_DASHES, OPPONENT, Report, Side, State
from engine.model import FORCED, Choice

Situation = Literal["pressed", "last_hit", "low"]
Kind = Literal["last_hit", "push", "attack", "step_up", "dodge", "back_off", "bush", "wait"]
HabitCounts = dict[Situation, dict[Kind, int]]

LOW_HEALTH_PERCENT = 30

# Finer than the menu's groups: a sidestep and a retreat are punished differently.
_KINDS: dict[str, Kind] = {
    "CS_SAFE": "last_hit",
    "CS_PUSH": "push",
    "AA_TOWER": "push",
    "PRESS": "step_up",
    "HARASS_POS": "step_up",
    "MV_DODGE": "dodge",
    "RETREAT": "back_off",
    "RECALL": "back_off",
    "blink": "back_off",
    **dict.fromkeys(EVASIVE_DASHES, "back_off"),
    "BUSH_IN": "bush",
    "BUSH_OUT": "bush",
}


def count_choice(tally: HabitCounts, state: State, last_turn: Report, side: Side, choice: str) -> None:
    """`state` is the position in which the player chose, and `last_turn` led to it."""
    offered = engine.choices(state, side)
    chosen = state.team(side).champion.kit(state.patch).choices[choice]
    if len(offered) == 1 or chosen.motion in FORCED.values():
        return
    kind = _kind(chosen)
    for situation in _situations(state, last_turn, side, offered):
        kinds = tally.setdefault(situation, {})
        kinds[kind] = kinds.get(kind, 0) + 1


def _kind(choice: Choice) -> Kind:
    # An area skill cast at the wave is a push, though it may hit the opponent too.
    return "attack" if choice.attacks and choice.motion != "CS_PUSH" else _KINDS.get(choice.motion, "wait")


def _situations(state: State, last_turn: Report, side: Side, offered: list[str]) -> Iterator[Situation]:
    me, foe = (team.champion for team in state.teams(side))
    seen = engine.witnessed(last_turn, side).choice(OPPONENT[side])
    # The choice may have used an item that has since left the opponent's kit.
    foe_choice = foe.kit(state.patch).choices.get(seen or "")
    if foe_choice and _kind(foe_choice) in {"attack", "step_up"}:
        yield "pressed"
    if "CS_SAFE" in offered:
        yield "last_hit"
    if 100 * me.hp < me.stats(state.patch).max_hp * LOW_HEALTH_PERCENT:
        yield "low"
