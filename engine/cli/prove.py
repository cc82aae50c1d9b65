"""`prove`: bring the shipped stages' stored winning lines up to date."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import msgspec

from engine import shipped_patch
from engine.challenges import proofs
from engine.challenges.course import PROOFS, shipped_course, shipped_lines
from engine.challenges.run import Line
from engine.model.errors import RuleError


def prove(*, out: Path | None) -> Iterator[str]:
    """Lines that still work are kept. Nothing is written unless every stage is proven."""
    found, unproven = {}, []
    for key, entry in shipped_course().items():
        known = shipped_lines().get(key, ())
        proof = proofs.prove(entry.stage, shipped_patch(), known)
        found[key] = proof.lines
        if proof.unreached:
            unproven.append(f"{key} ({', '.join(condition.kind for condition in proof.unreached)})")
        else:
            yield f"{key}: {'kept' if proof.lines == known else 'found'}"
    if unproven:
        raise RuleError(f"no winning line for {', '.join(unproven)}")
    (out or PROOFS).write_text(_one_row_for_each_line(found), encoding="utf-8")
    yield f"{len(found)} stages proven"


def _one_row_for_each_line(found: Mapping[str, tuple[Line, ...]]) -> str:
    stages = (
        f'  "{key}": [\n' + ",\n".join(f"    {_row(line)}" for line in lines) + "\n  ]"
        for key, lines in found.items()
    )
    return "{\n" + ",\n".join(stages) + "\n}\n"


def _row(line: Line) -> str:
    steps = [{name: value for name, value in msgspec.structs.asdict(step).items() if value} for step in line]
    return msgspec.json.encode(steps).decode()
