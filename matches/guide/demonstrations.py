"""Single turns, set up and played to see what the rules do. Blue attacks and red replies."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

import engine
from engine import BLUE, RED, Loadout, Patch, State, Turn
from engine.model import Point, fitted_spells, mirror

Minions = Literal["wave", "none"]

FARMING_SPOT: Point = (37, 12)
_WIDEST_GAP = 24
_MOST_TURNS_WAITED = 10


def demonstrations(
    patch: Patch,
    attack: str,
    reply: str,
    red_at: Point = FARMING_SPOT,
    minions: Minions = "wave",
    attacker: str | None = None,
) -> Iterator[Turn]:
    """The pair played at each distance at which both are offered, the widest first."""
    lane = _lane(patch, minions, attacker or patch.balance.default_champion)
    red = replace(lane.red, champion=replace(lane.red.champion, at=mirror(red_at)))
    for gap in range(min(_WIDEST_GAP, red_at[0]), 1, -1):
        blue = replace(lane.blue, champion=replace(lane.blue.champion, at=(red_at[0] - gap, red_at[1])))
        state = replace(lane, blue=blue, red=red)
        if attack in engine.choices(state, BLUE) and reply in engine.choices(state, RED):
            yield engine.resolve(state, attack, reply)


def _lane(patch: Patch, minions: Minions, attacker: str) -> State:
    """Return a lane in which both champions know every skill and, with minions, a last hit is due."""
    blue, red = _trained(patch, attacker), _trained(patch, patch.balance.default_champion)
    state = engine.new_match(blue=blue, red=red, minions=minions, patch=patch)
    while (
        minions == "wave" and state.turn < _MOST_TURNS_WAITED and "CS_SAFE" not in engine.choices(state, RED)
    ):
        if (after := engine.resolve(state, "WAIT", "WAIT").after).outcome:
            break
        state = after
    return state


def _trained(patch: Patch, champion: str) -> Loadout:
    skills = patch.balance.champions[champion].skills
    first_levels = [skill.rank_levels[0] for skill in skills.values()]
    level = min(max(len(skills), *first_levels), len(patch.experience_for_level))
    known = [slot for slot, skill in skills.items() if skill.rank_levels[0] <= level][:level]
    spells = fitted_spells(patch.balance, ["flash"])
    return Loadout(champion, level=level, skills=dict.fromkeys(known, 1), spells=spells)
