"""What a comparison found. Reading it needs none of the libraries that playing does."""

from typing import Literal

from msgspec import Struct

from engine.lab.shares import Share
from engine.lab.targets import Target

Depth = Literal["first", "long"]
# `doubtful`: it would count as changed if it were the only figure looked at.
# `unpaired`: it was not measured under both patches in the same matches, so nothing is claimed.
Verdict = Literal["changed", "doubtful", "noise", "same", "unpaired"]


class Figure(Struct, frozen=True):
    """`subject` depends on the group:

    champion, rival: who, against all others.  champions, rivals: who, and against whom.
    health: the target's name.  turns: nothing.  length: the first and last turn of a band.
    intent: its id, and the champion if no other has it.
    """

    group: str
    subject: tuple[str, ...]
    live: Share | None
    draft: Share | None
    matches: int
    verdict: Verdict
    target: Target | None = None


class Report(Struct, frozen=True):
    """Each trial is one match under each patch. `alike` counts those that came out just the same."""

    formats: tuple[str, str]
    trials: int
    planned: int
    alike: int
    seconds: float
    figures: list[Figure]
    unmeasured: list[str]
