"""Stored winning lines, which prove that a stage's goal and each of its stars can be reached."""

from msgspec import Struct

from engine.challenges.conditions import Condition
from engine.challenges.run import Line, follow
from engine.challenges.solver import EFFORT, solve
from engine.challenges.stage import Stage, Verdict
from engine.model.errors import RuleError
from engine.model.patch import Patch


class Proof(Struct, frozen=True):
    """`unreached` are the conditions that none of the lines meets."""

    lines: tuple[Line, ...]
    unreached: tuple[Condition, ...]


def check(stage: Stage, patch: Patch, lines: tuple[Line, ...]) -> Proof:
    """Play the lines again, and keep those that still clear the stage."""
    cleared = [(line, verdict) for line in lines if (verdict := _cleared(stage, patch, line))]
    terms = stage.terms
    stars = [star for at, star in enumerate(terms.stars) if not any(each.stars[at] for _, each in cleared)]
    return Proof(tuple(line for line, _ in cleared), tuple(stars) if cleared else (terms.goal, *stars))


def prove(stage: Stage, patch: Patch, lines: tuple[Line, ...] = (), effort: int = EFFORT) -> Proof:
    """Search only for what the known lines leave unproven. Each search that fails takes seconds."""
    proof, stars = check(stage, patch, lines), stage.terms.stars
    if not proof.lines and (line := solve(stage, patch, (), effort)):
        proof = check(stage, patch, (line,))
    if not proof.lines or not proof.unreached:
        return proof
    # One line for everything is the better proof, but the stars need not be earned together.
    if len(stars) > 1 and (line := solve(stage, patch, stars, effort // 2)):
        return Proof((line,), ())
    for star in stars:
        if star in proof.unreached and (line := solve(stage, patch, (star,), effort)):
            found = check(stage, patch, (line,))
            proof = check(stage, patch, (*proof.lines, line)) if found.unreached else found
    return proof


def _cleared(stage: Stage, patch: Patch, line: Line) -> Verdict | None:
    try:
        verdict = follow(stage, patch, line).verdict
    except RuleError:
        return None
    return verdict if verdict and verdict.cleared else None
