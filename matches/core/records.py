"""What is stored of each turn. Finished matches are read from this, never played again."""

import zlib
from collections.abc import Iterator

import msgspec
from msgspec import Raw, Struct

import engine
from engine import SIDES, Call, Frame, Report, Side, State
from engine.coach import Step
from matches.core import packs
from matches.core.compression import DamagedError
from matches.core.packs import Entry
from matches.runtime import sql

VERSION = 1
# One statement sees one moment, so a match that is being packed is found as either, never both or neither.
_ROWS_OR_PACK = """SELECT number, version, record FROM matches_turn
    WHERE match_id = %s AND number BETWEEN %s AND %s
    UNION ALL SELECT NULL, NULL, turns FROM matches_pack WHERE match_id = %s"""
_NO_LAST = 2**31 - 1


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
    ((newest_row,),) = sql.execute("SELECT max(number) FROM matches_turn WHERE match_id = %s", match_id)
    return _decoded(entries(match_id, newest_row or 0)[-1])


def read(match_id: int, first: int = 0, last: int | None = None) -> Iterator[Record]:
    yield from map(_decoded, entries(match_id, first, last))


def entries(match_id: int, first: int = 0, last: int | None = None) -> list[Entry]:
    """The one reader of a match's turns, whether they are rows or a pack."""
    last = _NO_LAST if last is None else last
    found = []
    try:
        for number, version, data in sql.execute(_ROWS_OR_PACK, match_id, first, last, match_id):
            if number is None:
                found += [each for each in packs.unpack(data) if first <= each.number <= last]
            else:
                found.append(Entry(number, version, zlib.decompress(data)))
    except (DamagedError, zlib.error) as error:
        raise DamagedError(f"The stored turns of match {match_id} are damaged: {error}") from error
    return sorted(found)


def _decoded(entry: Entry) -> Record:
    return _READERS[entry.version](entry.text)
