"""Playing a stored turn again. Only the states around it were kept, so points and deals are worked out."""

from collections import Counter
from contextlib import suppress

import msgspec

from engine.coach.review import Step
from engine.model.errors import RuleError
from engine.model.lane import BLUE, RED, SIDES, Side
from engine.model.patch import Patch
from engine.model.state import State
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
        for slot in _learned(before, after, side):
            before = learn(before, side, slot)
    for side in SIDES:
        if is_shopping(before, side):
            # His items do not show what he lost by buying and selling again, so his gold is worked out too.
            was, now = before.team(side).champion, after.team(side).champion
            income = resolve(before, step.blue, step.red).after.team(side).champion.gold - was.gold
            before = outfitted(before, side, now.items, now.gold - income)
    return before


def _learned(before: State, after: State, side: Side) -> tuple[str, ...]:
    was, now = (Counter(state.team(side).champion.ranks) for state in (before, after))
    return tuple((now - was).elements())


def _entry(start: State, ready: State, side: Side, choice: str | None) -> FullChoice:
    sold, bought = [], list(ready.team(side).champion.items)
    for item in start.team(side).champion.items:
        # What he kept comes first in his bag, in its old order.
        if bought[:1] == [item]:
            del bought[0]
        else:
            sold.append(item)
    return FullChoice(choice, _learned(start, ready, side), tuple(sold), tuple(bought))
