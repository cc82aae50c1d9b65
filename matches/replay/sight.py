"""What one side could see of stored turns: `engine.view`, for frames."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from engine import BLUE, OPPONENT, Frame, Side, SideFrame, witnessed
from engine.model import bush_at
from matches.core.records import Record


def as_seen_by(side: Side, stored: Iterable[Record]) -> Iterator[Record]:
    foe = OPPONENT[side]
    before: SideFrame | None = None
    last_seen: tuple[int, SideFrame] | None = None
    for record in stored:
        frame, now = record.frame, record.frame.side(foe)
        if not now.hidden:
            last_seen = None
        elif not last_seen:
            # A champion that was already in the bush is remembered at its last visible place.
            last_seen = frame.turn, replace(now, at=before.at) if before and bush_at(before.at) else now
        before = now
        if frame.winner:  # A match that has ended hides nothing.
            yield record
            continue
        if last_seen:
            frame = _with(frame, foe, _remembered(last_seen[1], now, frame.turn - last_seen[0]))
        late = tuple(each for each in record.late if each == side or each not in record.report.unseen)
        yield replace(record, report=witnessed(record.report, side), frame=frame, late=late)


def uncovered(frame: Frame, side: Side) -> Frame:
    """Clear `hidden`, because the canvas and the status bar draw a hidden opponent as unknown."""
    return _with(frame, side, replace(frame.side(side), hidden=False))


def _remembered(seen: SideFrame, now: SideFrame, turns_ago: int) -> SideFrame:
    """Update a hidden opponent's last sighting with what stays visible: CS, tower, minions, cooldowns."""
    return replace(
        seen,
        cs=now.cs,
        tower_hp=now.tower_hp,
        tower_max_hp=now.tower_max_hp,
        minions=now.minions,
        cooldowns={slot: wait - turns_ago for slot, wait in seen.cooldowns.items() if wait > turns_ago},
    )


def _with(frame: Frame, side: Side, shown: SideFrame) -> Frame:
    return replace(frame, blue=shown) if side == BLUE else replace(frame, red=shown)
