"""What a puzzle is, and how red defends it."""

from typing import Literal

from msgspec import Struct

from engine.challenges.conditions import Condition
from engine.challenges.stage import Stage, Terms
from engine.model.lane import BLUE, RED
from engine.model.patch import Patch
from engine.model.state import State
from engine.rules.offers import choices
from engine.rules.turn import resolve, resolve_offered

Theme = Literal["kill", "cs", "tower"]

TERMS = Terms(Condition("win"), turn_limit=2)
MOST_ANSWERS = 2
FEWEST_CHOICES = 6


class Puzzle(Struct, frozen=True, forbid_unknown_fields=True):
    """`answers` are the first choices that force the win, and `replies` has red's to every first choice."""

    stage: Stage
    theme: Theme
    answers: tuple[str, ...]
    replies: dict[str, str]


def defence(replies: dict[str, str], state: State, turns_played: int, choice: str) -> str:
    """Red's reply, made knowing blue's choice, so that only a forced win solves the puzzle."""
    offered = choices(state, RED)
    if not turns_played and replies.get(choice) in offered:
        return replies[choice]
    return max(offered, key=lambda reply: comfort(resolve_offered(state, choice, reply).after))


def solution(puzzle: Puzzle, patch: Patch) -> tuple[str, str, tuple[str, ...]]:
    """The first answer, red's reply to it, and the choices that then finish red."""
    first = puzzle.answers[0]
    reply = puzzle.replies[first]
    return first, reply, finishers(resolve(puzzle.stage.position(patch), first, reply).after)


def finishers(state: State) -> tuple[str, ...]:
    """Blue's choices that win on this turn against every reply."""
    replies = choices(state, RED)
    return tuple(
        choice
        for choice in choices(state, BLUE)
        if all(is_won(resolve_offered(state, choice, reply).after) for reply in replies)
    )


def is_won(state: State) -> bool:
    return state.outcome is not None and state.outcome.winner == BLUE


def comfort(state: State) -> tuple[bool, bool, int]:
    """How red likes a result: not losing, then winning, then a lead in health."""
    return not is_won(state), state.outcome is not None, state.red.champion.hp - state.blue.champion.hp
