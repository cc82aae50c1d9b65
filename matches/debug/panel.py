"""What the overlay shows of one position. For a running match it gets only a view."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.utils.translation import gettext

import engine
from engine import BLUE, OPPONENT, SIDES, Side, State, obstacles
from engine.challenges import Terms
from engine.model import OWN_TOWER, Point, distance, on_map
from matches.debug.words import in_words


class Range(NamedTuple):
    key: str
    label: str
    cells: int
    around: Point


def panel(
    state: State,
    viewer: Side | None,
    terms: Terms | None = None,
    *,
    is_over: bool = False,
    sees_all: bool = False,
) -> dict[str, Any]:
    left, places = viewer or BLUE, {side: _place(state, side) for side in SIDES}
    sides = []
    for side in (left, OPPONENT[left]):
        me = state.team(side).champion
        offered, withheld = ([], {}) if is_over or state.outcome else _menu(state, side, terms)
        sides.append(
            {
                "side": side,
                "name": gettext("Blue") if side == BLUE else gettext("Red"),
                "at": places[side],
                "is_last_seen": me.hidden and side != viewer and not sees_all,
                "ranges": _ranges(state, side),
                "offered": offered,
                "withheld": withheld.items(),
            }
        )
    return {"sides": sides, "left": left, "turn": state.turn + 1, "gap": distance(*places.values())}


def _place(state: State, side: Side) -> Point:
    return on_map(side, state.team(side).champion.at)


def _menu(state: State, side: Side, terms: Terms | None) -> tuple[list[str], dict[str, list[str]]]:
    """Return the offered choices, and the others grouped by reason, fewest obstacles first."""
    terms = terms if side == BLUE else None
    offered = terms.offered(state) if terms else engine.choices(state, side)
    withheld = defaultdict(list)
    found = obstacles(state, side)
    for choice in sorted(found, key=lambda each: len(found[each])):
        if choice in offered:
            continue
        reasons = [in_words(each) for each in found[choice]]
        if terms and not terms.allows(choice):
            is_sealed = terms.handicap and terms.handicap.forbids(choice)
            reasons.insert(
                0, gettext("sealed by the stage") if is_sealed else gettext("not on the stage's menu")
            )
        withheld[" · ".join(reasons)].append(choice)
    return offered, dict(withheld)


def _ranges(state: State, side: Side) -> list[Range]:
    patch, me, at = state.patch, state.team(side).champion, _place(state, side)
    stats = me.stats(patch)
    return [
        Range("attack", gettext("Auto attack"), stats.reach, at),
        Range("move", gettext("Movement"), stats.move, at),
        Range("cover", gettext("Minion cover"), patch.balance.waves.cover_cells, at),
        Range("tower", gettext("Tower"), patch.tower_range, on_map(side, OWN_TOWER)),
        *(
            Range(move.slot, move.action.id.removesuffix("_CAST"), move.reach, at)
            for move, _ in me.kit(patch).moves
            if move.reach
        ),
    ]
