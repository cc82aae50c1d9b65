"""What the lane canvas draws, turned so that the viewer's side is on the left."""

from functools import lru_cache
from html import escape

import msgspec
from django.utils.safestring import SafeString
from msgspec import Struct
from msgspec.structs import replace

from engine import OPPONENT, Frame, Patch, Report, Side
from engine.frames import BuffFrame, SideFrame
from engine.model.lane import Place, on_map, place_on_map
from engine.model.patch import kit


class _Side(Struct, omit_defaults=True, gc=False):
    """A minion is a row of kind, place, health, full health and whether it is low: `update.js` names them."""

    champion: str
    at: Place
    hp: float
    max_hp: float
    tower_hp: float
    tower_max_hp: float
    buffs: list[BuffFrame]
    minions: list[tuple[str, Place, float, float, int]]
    shield: float | None = None
    hidden: bool = False
    away: int = 0
    channel: int = 0
    ranged: bool = False
    areas: dict[str, tuple[int, int]] | None = None


def lane_update(frame: Frame, report: Report, left: Side, patch: Patch | None) -> SafeString:
    """Without a patch, areas are drawn at a usual size."""
    right = OPPONENT[left]
    events = msgspec.to_builtins(report.events)
    for event in events:
        event["by"] = "me" if event["by"] == left else "foe"
        if event.get("at"):
            event["at"] = place_on_map(left, event["at"])
    update = {
        "turn": frame.turn,
        "tower_range": frame.tower_range,
        "me": _side(frame.side(left), left, patch),
        "foe": _side(frame.side(right), left, patch),
        "chose": {"me": report.choice(left), "foe": report.choice(right)},
        "events": events,
    }
    data = escape(msgspec.json.encode(update).decode(), quote=False)
    return SafeString(f'<div id="lane-update" hidden>{data}</div>')


@lru_cache(maxsize=256)
def _areas(
    patch: Patch, champion: str, spells: tuple[str, ...], items: tuple[str, ...]
) -> dict[str, tuple[int, int]] | None:
    moves = (move for move, _ in kit(patch, champion, spells, items).moves)
    return {
        move.action.id: (move.reach, move.inner) for move in moves if move.action.delivery == "area"
    } or None


def _side(side: SideFrame, left: Side, patch: Patch | None) -> _Side:
    return _Side(
        side.champion,
        place_on_map(left, side.at),
        side.hp,
        side.max_hp,
        side.tower_hp,
        side.tower_max_hp,
        [replace(buff, at=on_map(left, buff.at)) if buff.at else buff for buff in side.buffs],
        [(each.kind, place_on_map(left, each.at), each.hp, each.max_hp, +each.low) for each in side.minions],
        side.shield or None,
        side.hidden,
        side.away,
        side.channel,
        patch.balance.champions[side.champion].ranged if patch else False,
        _areas(patch, side.champion, side.spells, side.items) if patch else None,
    )
