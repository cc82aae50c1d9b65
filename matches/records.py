"""What is stored of each turn. Finished matches are read from this, never played again."""

import zlib
from collections.abc import Iterator

import msgspec
from msgspec import Raw, Struct

import engine
from engine import Frame, Report, Side, State
from matches.models import Turn

VERSION = 1


class Record(Struct, frozen=True):
    """Both choices, the events and the resulting frame, with nothing hidden.

    `state` stays undecoded, so that a turn can be shown even when the rules have changed.
    `folded` are the sides that kept farming through this turn, and `late` those that timed out.
    """

    report: Report
    frame: Frame
    state: Raw
    folded: tuple[Side, ...] = ()
    late: tuple[Side, ...] = ()


_decoder = msgspec.json.Decoder(Record)


def store(
    match_id: int, report: Report, state: State, folded: tuple[Side, ...] = (), late: tuple[Side, ...] = ()
) -> None:
    record = Record(report, engine.frame(state), Raw(engine.dump_state(state)), folded, late)
    data = zlib.compress(msgspec.json.encode(record), 3)
    Turn.objects.create(match_id=match_id, number=report.turn, version=VERSION, record=data)


def read(match_id: int, first: int = 0, last: int | None = None) -> Iterator[Record]:
    turns = Turn.objects.filter(match_id=match_id, number__gte=first).order_by("number")
    if last is not None:
        turns = turns.filter(number__lte=last)
    for data in turns.values_list("record", flat=True):
        yield _decoder.decode(zlib.decompress(data))
