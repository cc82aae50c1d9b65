"""Making a puzzle from a seed."""

from random import Random

from engine.challenges.puzzles.obvious import obvious_choices
from engine.challenges.puzzles.positions import (
    LONGEST_MATCH,
    ever_harder,
    played_positions,
    slightly_worse,
    suits,
)
from engine.challenges.puzzles.puzzle import MOST_ANSWERS, TERMS, Puzzle, Theme
from engine.challenges.puzzles.search import Search
from engine.challenges.puzzles.verifying import faults
from engine.challenges.stage import Opponent, Stage
from engine.model.errors import RuleError
from engine.model.lane import BLUE
from engine.model.patch import Patch
from engine.model.state import State
from engine.rules.offers import choices
from engine.saving import SavedState
from engine.scenario import Scenario

# Work is counted in turns played. A bot's thinking costs about four.
_MATCH_WORK = 4 * LONGEST_MATCH
_WORK_FOR_A_PLAN = 15_000
_PLANS = 12
_POSITIONS_A_MATCH = 6
_THEMES: tuple[Theme, ...] = ("kill", "kill", "kill", "kill", "cs", "cs", "tower")


class NoPuzzleError(RuleError):
    """The bounded search found none."""


def generate(patch: Patch, seed: int) -> Puzzle:
    """The theme and the champion are drawn first and kept for a while, or the easiest would fill the year."""
    random = Random(seed)
    for _ in range(_PLANS):
        theme, champion = random.choice(_THEMES), random.choice(sorted(patch.balance.champions))
        search = Search()
        while search.work < _WORK_FOR_A_PLAN:
            search.work += _MATCH_WORK
            states = [each for each in played_positions(patch, champion, random) if suits(each, theme)]
            for state in states[:_POSITIONS_A_MATCH]:
                if (puzzle := _tuned(state, theme, search, random)) and not faults(puzzle, patch):
                    return puzzle
    raise NoPuzzleError("no position with a forced win in two turns was found under this patch")


def _tuned(position: State, theme: Theme, search: Search, random: Random) -> Puzzle | None:
    """Move the win away until few choices reach it. Stopping at once leaves the answer its widest margin."""
    answers = choices(position, BLUE)
    for state in ever_harder(position, theme, random):
        if search.wins_at_once(state):
            continue
        answers = [choice for choice in answers if search.forces_win(state, choice, 2)]
        if not answers:
            return None
        if len(answers) <= MOST_ANSWERS and obvious_choices(state).isdisjoint(answers):
            if not search.forces_win(slightly_worse(state), answers[0], 2):
                return None
            stage = Stage(Scenario(state=SavedState.of(state)), Opponent(), TERMS)
            replies = {choice: search.best_reply(state, choice) for choice in choices(state, BLUE)}
            return Puzzle(stage, theme, tuple(answers), replies)
    return None
