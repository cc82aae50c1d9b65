"""The shipped tutorial and challenges: engine/data/stages/<key>.toml, with their lines in proofs.json."""

from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from engine.challenges.run import Line
from engine.challenges.stage import Stage

FOLDER = Path(__file__).resolve().parent.parent / "data" / "stages"
PROOFS = FOLDER / "proofs.json"

Language = Literal["ko", "en"]


class Words(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`brief` sets the scene, `hints` come turn by turn (the last one stays), `retry` follows a failure
    and `lesson` a success."""

    title: str
    brief: str
    lesson: str
    retry: str = ""
    hints: tuple[str, ...] = ()


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """Chapter 0 is the tutorial. A boss is a stage with a handicap."""

    chapter: int
    place: int
    stage: Stage
    words: dict[Language, Words]


@cache
def shipped_course() -> dict[str, Entry]:
    entries = {
        file.stem: msgspec.toml.decode(file.read_bytes(), type=Entry) for file in FOLDER.glob("*.toml")
    }
    return dict(sorted(entries.items(), key=lambda pair: (pair[1].chapter, pair[1].place)))


@cache
def shipped_lines() -> dict[str, tuple[Line, ...]]:
    return msgspec.json.decode(PROOFS.read_bytes(), type=dict[str, tuple[Line, ...]])
