"""The search for a stage's lines. It runs in a worker process, and so imports no Django."""

import msgspec

from engine.challenges.proofs import Proof, check, prove
from engine.challenges.run import Line
from engine.challenges.stage import Stage
from engine.model.errors import RuleError
from matches.live.worker import load_patch


def search(definition: object, patch_data: bytes, lines: tuple[Line, ...]) -> Proof:
    stage, patch = msgspec.convert(definition, Stage), load_patch(patch_data)
    try:
        return prove(stage, patch, lines)
    except RuleError:  # The patch does not allow its position.
        return check(stage, patch, ())
