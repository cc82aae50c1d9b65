"""What the lane canvas draws, turned so that the viewer's side is on the left."""

from html import escape
from typing import Any

import msgspec
from django.utils.safestring import SafeString
from msgspec.structs import replace

from engine import OPPONENT, Frame, Patch, Report, Side
from engine.frames import SideFrame
from engine.model.lane import on_map, place_on_map
from engine.model.patch import kit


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
        "me": _side(frame.side(left), left) | _ranges(patch, frame.side(left)),
        "foe": _side(frame.side(right), left) | _ranges(patch, frame.side(right)),
        "chose": {"me": report.choice(left), "foe": report.choice(right)},
        "events": events,
    }
    data = escape(msgspec.json.encode(update).decode(), quote=False)
    return SafeString(f'<div id="lane-update" hidden>{data}</div>')


def _ranges(patch: Patch | None, side: SideFrame) -> dict[str, Any]:
    if patch is None:
        return {}
    moves = (move for move, _ in kit(patch, side.champion, side.spells, side.items).moves)
    return {
        "ranged": patch.balance.champions[side.champion].ranged,
        "areas": {
            move.action.id: (move.reach, move.inner) for move in moves if move.action.delivery == "area"
        },
    }


def _side(side: SideFrame, left: Side) -> dict[str, Any]:
    return {
        "champion": side.champion,
        "at": place_on_map(left, side.at),
        "hp": side.hp,
        "max_hp": side.max_hp,
        "shield": side.shield,
        "hidden": side.hidden,
        "away": side.away,
        "channel": side.channel,
        "buffs": [replace(buff, at=on_map(left, buff.at)) if buff.at else buff for buff in side.buffs],
        "tower_hp": side.tower_hp,
        "tower_max_hp": side.tower_max_hp,
        "minions": [
            {
                "kind": each.kind,
                "at": place_on_map(left, each.at),
                "hp": each.hp,
                "max_hp": each.max_hp,
                "low": each.low,
            }
            for each in side.minions
        ],
    }
