"""A finished match's records as one compressed block: a line of contents, then a line for each record."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct

from matches.core import compression


class Entry(NamedTuple):
    """A turn's record as JSON, in format `version`."""

    number: int
    version: int
    text: bytes


class _Contents(Struct):
    """The number of the first turn, and the format of each."""

    first: int
    versions: list[int]


def text_of(entries: Sequence[Entry]) -> bytes:
    contents = _Contents(entries[0].number, [each.version for each in entries])
    return b"\n".join([msgspec.json.encode(contents), *(each.text for each in entries)])


def pack(entries: Sequence[Entry]) -> bytes:
    """It is read back first, because the turns' rows will be deleted."""
    data = compression.compress(text_of(entries))
    if unpack(data) != list(entries):
        raise compression.DamagedError("a turn is missing, or would not read back the same")
    return data


def unpack(data: bytes | memoryview) -> list[Entry]:
    head, *texts = compression.expand(data).split(b"\n")
    try:
        contents = msgspec.json.decode(head, type=_Contents)
        lines = enumerate(zip(contents.versions, texts, strict=True), contents.first)
        return [Entry(number, version, text) for number, (version, text) in lines]
    except (msgspec.DecodeError, ValueError) as error:
        raise compression.DamagedError(error) from error
