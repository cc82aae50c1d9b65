"""Stored winning lines, which prove that a stage's goal and each of its stars can be reached."""

from msgspec import Struct

from engine.challenges.conditions import Condition
from engine.challenges.run import Line, follow
from engine.challenges.solver import solve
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


def prove(stage: Stage, patch: Patch, lines: tuple[Line, ...] = ()) -> Proof:
    """Search only for what the known lines leave unproven. It may take seconds."""
    proof, stars = check(stage, patch, lines), stage.terms.stars
    if proof.unreached and (line := solve(stage, patch, stars)):
        return Proof((line,), ())
    for condition in proof.unreached:
        wanted = () if condition == stage.terms.goal else (condition,)
        if condition in proof.unreached and (line := solve(stage, patch, wanted)):
            proof = check(stage, patch, (*proof.lines, line))
        elif not proof.lines:
            break
    return proof


def _cleared(stage: Stage, patch: Patch, line: Line) -> Verdict | None:
    try:
        verdict = follow(stage, patch, line).verdict
    except RuleError:
        return None
    return verdict if verdict and verdict.cleared else None
