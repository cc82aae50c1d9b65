"""The search for a stage's lines. It runs in a worker process, and so imports no Django."""

import msgspec
from msgspec import Struct

from engine import RuleError
from engine.challenges import Condition, Line, Stage, free_stars, prove
from matches.core.worker_patches import load_patch


class Findings(Struct, frozen=True):
    """`free` are the stars that every winning line found has earned, if the search looked for those."""

    lines: tuple[Line, ...] = ()
    free: tuple[Condition, ...] = ()


def search(definition: object, patch_data: bytes, lines: tuple[Line, ...], *, tests_stars: bool) -> Findings:
    stage, patch = msgspec.convert(definition, Stage), load_patch(patch_data)
    try:
        proof = prove(stage, patch, lines)
    except RuleError:  # The patch does not allow its position.
        return Findings()
    is_tested = tests_stars and not proof.unreached
    return Findings(proof.lines, free_stars(stage, patch, proof.lines) if is_tested else ())
