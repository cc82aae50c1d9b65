"""What a check says about balance data."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from engine.model.patch import Patch

Place = tuple[str | int, ...]


class Finding(Struct, frozen=True):
    """`place` is the path in the document. `values` fill in the sentence that `code` stands for."""

    severity: Literal["error", "warning"]
    place: Place
    code: str
    values: dict[str, Any] = {}

    @property
    def dotted_place(self) -> str:
        return ".".join(map(str, self.place))


Findings = Iterator[Finding]


class Checked(Struct, frozen=True):
    """There is a patch unless a finding is an error."""

    patch: Patch | None
    findings: tuple[Finding, ...]


def error(place: Place, code: str, **values: Any) -> Finding:
    return Finding("error", place, code, values)


def warning(place: Place, code: str, **values: Any) -> Finding:
    return Finding("warning", place, code, values)
