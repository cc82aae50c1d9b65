"""Playing a stored turn again. Only the states around it were kept, so points and deals are worked out."""

from contextlib import suppress

import msgspec

from engine.coach.review import Step
from engine.frames import frame
from engine.model.errors import RuleError
from engine.model.lane import BLUE, RED, SIDES, Side
from engine.model.patch import Patch
from engine.model.state import State
from engine.preparations import Preparation, income
from engine.rules.growth import learn
from engine.rules.shop import is_shopping, outfitted
from engine.rules.turn import Turn, resolve
from engine.saving import SavedState, load_state
from engine.scenario import FullChoice, Scenario


def retrace(step: Step, patch: Patch) -> Turn:
    """Raises `RuleError` unless today's rules play the turn exactly as it was stored."""
    try:
        before, after = load_state(step.before, patch), load_state(step.after, patch)
    except msgspec.DecodeError as error:
        raise RuleError(f"the stored state cannot be read: {error}") from error
    turn = resolve(_prepared(before, after, step), step.blue, step.red)
    if (turn.after.blue, turn.after.red) != (after.blue, after.red):
        raise RuleError(f"turn {after.turn} was played under other rules")
    return turn


def scenario_of(step: Step, patch: Patch) -> Scenario:
    """Points and deals are spelled out. Where the net deals do not add up to the visit, as after buying
    and selling again at a loss, the scenario starts with them made."""
    turn = retrace(step, patch)
    for start in (load_state(step.before, patch), turn.before):
        entries = _entry(start, turn.before, BLUE, step.blue), _entry(start, turn.before, RED, step.red)
        scenario = Scenario(state=SavedState.of(start), turns=[entries])
        with suppress(RuleError):
            if [each.after for each in scenario.play(scenario.position(patch))] == [turn.after]:
                return scenario
    raise RuleError(f"turn {turn.after.turn} starts from a position that a scenario may not have")


def _prepared(before: State, after: State, step: Step) -> State:
    """With the skill points and deals that the next state shows were made during the turn."""
    for side in SIDES:
        for slot in _between(before, after, side).learn:
            before = learn(before, side, slot)
    for side in SIDES:
        if is_shopping(before, side):
            # The items do not show what was lost by buying and selling again, so the gold is worked out too.
            now = after.team(side).champion
            before = outfitted(before, side, now.items, now.gold - income(before, side, step.blue, step.red))
    return before


def _between(before: State, after: State, side: Side) -> Preparation:
    return Preparation.between(frame(before).side(side), frame(after).side(side))


def _entry(start: State, ready: State, side: Side, choice: str | None) -> FullChoice:
    done = _between(start, ready, side)
    return FullChoice(choice, done.learn, done.sell, done.buy)
