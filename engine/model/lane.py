"""The lane's geometry.

Each side measures x from its own end, so both have their tower at (3, 12). The rules are thereby the
same code for both sides, and mirror exactly. `mirror` turns one side's point into the other's.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from math import dist, floor
from typing import Final, Literal

Side = Literal["blue", "red"]
BLUE: Final = "blue"
RED: Final = "red"
SIDES: Final[tuple[Side, Side]] = (BLUE, RED)
OPPONENT: Final[dict[Side, Side]] = {BLUE: RED, RED: BLUE}

Point = tuple[int, int]
Place = tuple[float, float]  # Minions may stand on a half cell.

WIDTH, HEIGHT = 60, 24
MIDDLE_X, MIDDLE_Y = 30, 12
ROAD_TOP, ROAD_BOTTOM = 6, 18
BUSH_LEFT, BUSH_RIGHT = 18, 42
TOP_BUSH, BOTTOM_BUSH = range(2, 6), range(19, 23)
BASE: Final[Point] = (0, MIDDLE_Y)
OWN_TOWER: Final[Point] = (3, MIDDLE_Y)
ENEMY_TOWER: Final[Point] = (WIDTH - 3, MIDDLE_Y)

ROAD, ROWS = range(ROAD_TOP, ROAD_BOTTOM + 1), range(HEIGHT + 1)

_FLOAT_NOISE = 1e-9

distance: Final[Callable[[Place, Place], float]] = dist


def mirror(point: Point) -> Point:
    return WIDTH - point[0], point[1]


def on_map(side: Side, point: Point) -> Point:
    """Convert between a side's own coordinates and the map's, which are blue's."""
    return point if side == BLUE else mirror(point)


def place_on_map(side: Side, place: Place) -> Place:
    return place if side == BLUE else (WIDTH - place[0], place[1])


def snap(x: float, y: float) -> Point:
    """The cell on the map that a position rounds to, toward its owner's tower."""
    column = floor(x + _FLOAT_NOISE) if x >= OWN_TOWER[0] else -floor(_FLOAT_NOISE - x)
    row = floor(y + _FLOAT_NOISE) if y >= MIDDLE_Y else -floor(_FLOAT_NOISE - y)
    if 0 <= column <= WIDTH and 0 <= row <= HEIGHT:
        return column, row
    return min(max(column, 0), WIDTH), min(max(row, 0), HEIGHT)


def step(start: Point, toward: Place, length: float, limit: float = WIDTH) -> Point:
    """Go `length` cells toward a place (away if negative); rounding never stretches that past `limit`."""
    gap = distance(start, toward)
    x, y = start
    if not gap:
        # Two on one cell have no line between them: away means home.
        return snap(x + min(length, 0), y)
    dx, dy = toward[0] - x, toward[1] - y
    while True:
        cell = snap(x + dx * length / gap, y + dy * length / gap)
        if abs(length) + 2 <= limit or distance(start, cell) <= limit or abs(length) < 1:
            return cell
        length -= 0.5 if length > 0 else -0.5


@lru_cache(maxsize=4096)
def walk(start: Point, goal: Point, length: float) -> Point:
    return goal if distance(start, goal) <= length else step(start, goal, length, length)


def nudged(cell: Point, start: Point, limit: float, target: Point, reach: float, rows: range = ROWS) -> Point:
    """If rounding put `cell` out of reach of the target, the homemost neighbour in reach and walkable."""
    if distance(cell, target) <= reach:
        return cell
    x, y = cell
    in_reach = [
        near
        for near in product(range(max(x - 1, 0), min(x + 1, WIDTH) + 1), (y, y - 1, y + 1))
        if distance(near, target) <= reach and distance(start, near) <= limit and near[1] in rows
    ]
    return min(in_reach, key=lambda near: distance(near, OWN_TOWER), default=cell)


_BUSHES = {
    (x, y): bush for bush in (TOP_BUSH, BOTTOM_BUSH) for y in bush for x in range(BUSH_LEFT, BUSH_RIGHT + 1)
}
bush_at: Final[Callable[[Point], range | None]] = _BUSHES.get


def nearest_bush_cell(point: Point) -> Point:
    x, y = point
    column = BUSH_LEFT if x < BUSH_LEFT else min(x, BUSH_RIGHT)
    if y <= MIDDLE_Y:
        return column, TOP_BUSH[-1] if y > TOP_BUSH[-1] else max(y, TOP_BUSH[0])
    return column, BOTTOM_BUSH[0] if y < BOTTOM_BUSH[0] else min(y, BOTTOM_BUSH[-1])


def lies_between(place: Place, a: Place, b: Place, width: float) -> bool:
    """Whether a place is between two others, at most `width` from the line that joins them."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    px, py = place[0] - a[0], place[1] - a[1]
    squared_length = dx * dx + dy * dy
    sideways = px * dy - py * dx
    return 0 < px * dx + py * dy < squared_length and sideways * sideways <= width * width * squared_length
