"""What is stored of each turn. Finished matches are read from this, never played again."""

import zlib
from collections.abc import Iterator

import msgspec
from msgspec import Raw, Struct

import engine
from engine import SIDES, Call, Frame, Report, Side, State
from engine.coach import Step
from matches.core.models import Turn
from matches.runtime import sql

VERSION = 1


class Record(Struct, frozen=True, omit_defaults=True):
    """Both choices, the events and the resulting frame, with nothing hidden.

    `state` stays undecoded, so that a turn can be shown even when the rules have changed.
    `folded` are the sides that kept farming through this turn, and `late` those that timed out.
    `bet` is the choice that a bot was sure of. `offered` has each side's choices for the next turn, which
    plays itself for those that are `idle`; release 0.1.0 stored neither.
    """

    report: Report
    frame: Frame
    state: Raw
    folded: tuple[Side, ...] = ()
    late: tuple[Side, ...] = ()
    calls: tuple[Call, ...] = ()
    bet: str | None = None
    offered: dict[Side, list[str]] | None = None
    idle: tuple[Side, ...] = ()

    @classmethod
    def of(cls, report: Report, state: State) -> "Record":
        offered = {side: engine.choices(state, side) for side in SIDES}
        return cls(report, engine.frame(state), Raw(engine.dump_state(state)), offered=offered)


# A new format adds a reader here, and the old ones stay.
_READERS = {1: msgspec.json.Decoder(Record).decode}


def is_opening(report: Report) -> bool:
    """A match's first record, whatever its number. Not for a witnessed report, which may lack choices too."""
    return report.blue is None and report.red is None


def encode(record: Record) -> bytes:
    # A record is a few KB, and zlib's usual tables take longer to clear than it takes to compress.
    packer = zlib.compressobj(3, wbits=12, memLevel=5)
    return packer.compress(msgspec.json.encode(record)) + packer.flush()


def store(match_id: int, number: int, record: bytes) -> None:
    statement = "INSERT INTO matches_turn (match_id, number, version, record) VALUES (%s, %s, %s, %s)"
    sql.change(statement, match_id, number, VERSION, record)


def step(before: Record, after: Record) -> Step:
    blue, red = (None if side in after.late else after.report.choice(side) for side in SIDES)
    return Step(bytes(before.state), bytes(after.state), blue, red)


def last(match_id: int) -> Record:
    newest = Turn.objects.filter(match_id=match_id).values_list("number", flat=True).latest("number")
    return next(read(match_id, newest))


def read(match_id: int, first: int = 0, last: int | None = None) -> Iterator[Record]:
    turns = Turn.objects.filter(match_id=match_id, number__gte=first).order_by("number")
    if last is not None:
        turns = turns.filter(number__lte=last)
    for version, data in turns.values_list("version", "record"):
        yield _READERS[version](zlib.decompress(data))
