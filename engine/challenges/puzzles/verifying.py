"""Checking a puzzle by playing out its whole tree, with none of the generator's search."""

from collections.abc import Iterator

from engine.challenges.puzzles.obvious import obvious_choices
from engine.challenges.puzzles.puzzle import FEWEST_CHOICES, MOST_ANSWERS, TERMS, Puzzle, finishers, is_won
from engine.model.errors import RuleError
from engine.model.lane import BLUE, RED, SIDES
from engine.model.patch import Patch
from engine.model.state import State
from engine.rules.growth import learnable
from engine.rules.offers import choices
from engine.rules.turn import resolve
from engine.rules.vision import view


def faults(puzzle: Puzzle, patch: Patch) -> list[str]:
    """Why it is no fair puzzle under that patch. Empty if it is one."""
    try:
        state = puzzle.stage.position(patch)
    except RuleError as error:
        return [f"the position is impossible: {error}"]
    if state.outcome:
        return ["the match is already over"]
    results = {
        choice: {reply: resolve(state, choice, reply).after for reply in choices(state, RED)}
        for choice in choices(state, BLUE)
    }
    return [*_unfairness(puzzle, state, results), *_wrong_answers(puzzle, state, results)]


def _unfairness(puzzle: Puzzle, state: State, results: dict[str, dict[str, State]]) -> Iterator[str]:
    reached = [state, *(after for row in results.values() for after in row.values() if not after.outcome)]
    if puzzle.stage.terms != TERMS:
        yield "the terms are not a win within two turns"
    if len(results) < FEWEST_CHOICES:
        yield f"there are only {len(results)} first choices"
    if state.blue.champion.hidden or state.red.champion.hidden:
        yield "a champion is hidden"
    if any(view(each, BLUE).red.champion != each.red.champion for each in reached):
        yield "the second choice would depend on a secret"
    if any(learnable(each, side) or each.team(side).champion.away for each in reached for side in SIDES):
        yield "a skill point or a purchase could change the answer"


def _wrong_answers(puzzle: Puzzle, state: State, results: dict[str, dict[str, State]]) -> Iterator[str]:
    winning = [choice for choice, row in results.items() if all(map(_is_lost_for_red, row.values()))]
    if not winning:
        yield "no first choice forces a win within two turns"
    if len(winning) > MOST_ANSWERS:
        yield f"{len(winning)} first choices win"
    if set(winning) != set(puzzle.answers):
        yield f"the stored answers are {sorted(puzzle.answers)}, and the true ones {sorted(winning)}"
    for choice in sorted(obvious_choices(state).intersection(winning)):
        yield f"the obvious {choice} solves it"
    for choice, row in results.items():
        if all(map(is_won, row.values())):
            yield f"{choice} wins in one turn"
        if (reply := puzzle.replies.get(choice)) not in row:
            yield f"red has no stored reply to {choice}"
        elif choice not in winning and _is_lost_for_red(row[reply]):
            yield f"red's {reply} does not refute {choice}"


def _is_lost_for_red(state: State) -> bool:
    return is_won(state) or bool(finishers(state))
