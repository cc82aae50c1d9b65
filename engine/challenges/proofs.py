"""Stored winning lines, which prove that a stage's goal and each of its stars can be reached."""

from itertools import islice

from msgspec import Struct

from engine.challenges.conditions import Condition
from engine.challenges.run import Line, Run, follow
from engine.challenges.solver import EFFORT, endings, solve, solve_without
from engine.challenges.stage import Stage, Verdict
from engine.model.errors import RuleError
from engine.model.patch import Patch

# More than a tutorial stage has, and few enough to play while a page is made.
_FEW_ENDINGS = 64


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
    """Search only for what the known lines leave unproven. Each search that fails takes seconds."""
    proof, stars = check(stage, patch, lines), stage.terms.stars
    if not proof.lines and (line := solve(stage, patch)):
        proof = check(stage, patch, (line,))
    if not proof.lines or not proof.unreached:
        return proof
    # One line for everything is the better proof, but the stars need not be earned together.
    if len(stars) > 1 and (line := solve(stage, patch, stars, EFFORT // 2)):
        return Proof((line,), ())
    for star in stars:
        if star in proof.unreached and (line := solve(stage, patch, (star,))):
            found = check(stage, patch, (line,))
            proof = check(stage, patch, (*proof.lines, line)) if found.unreached else found
    return proof


def free_stars(stage: Stage, patch: Patch, lines: tuple[Line, ...] = ()) -> tuple[Condition, ...]:
    """The stars that no line was found to clear the stage without."""
    verdicts = [verdict for line in lines if (verdict := _cleared(stage, patch, line))]
    return tuple(
        star
        for at, star in enumerate(stage.terms.stars)
        if all(each.stars[at] for each in verdicts) and not solve_without(stage, patch, star)
    )


def changed_line(stage: Stage, before: Patch, after: Patch) -> Line | None:
    """The shortest line that ends in another way, or on another turn, under the second patch."""
    old, new = (
        {(run.line, run.verdict, run.state.outcome) for run in _first_endings(Run.start(stage, patch))}
        for patch in (before, after)
    )
    lines = [line for line, *_ in (old - new or new - old)]
    return min(lines, key=lambda line: (len(line), [step.choice for step in line]), default=None)


def is_lost(run: Run) -> bool:
    """Whether no choices can clear the stage any more. It is False where there are too many to try."""
    ends = _first_endings(run)
    return len(ends) < _FEW_ENDINGS and not any(_may_clear(each, run) for each in ends)


def _may_clear(end: Run, start: Run) -> bool:
    """The solver does not try every use of a skill point or of the shop, so a line with either may."""
    has_learned = any(step.learn for step in end.line)
    has_shopped = start.state.blue.champion.away or end.state.blue.champion.recalls
    return bool((end.verdict and end.verdict.cleared) or has_learned or has_shopped)


def _first_endings(run: Run) -> list[Run]:
    return list(islice(endings(run), _FEW_ENDINGS))


def _cleared(stage: Stage, patch: Patch, line: Line) -> Verdict | None:
    try:
        verdict = follow(stage, patch, line).verdict
    except RuleError:
        return None
    return verdict if verdict and verdict.cleared else None
