"""What movement and the hit tables need of a champion."""

from msgspec import Struct

from engine.model.buffs import Buffs
from engine.model.choices import Choice
from engine.model.lane import Point
from engine.model.patch import Patch
from engine.rules.field import Ground


class Figure(Struct, gc=False):
    """Who ends where and who is hit depend on these fields alone, so that forecasts can try them cheaply."""

    patch: Patch
    choice: Choice
    ground: Ground
    start: Point
    move_cells: int  # On setting out: a slow that lands during the turn counts from the next.
    reach: int
    longest_range: int
    began_hidden: bool
    away: int
    began_with: Buffs
    second_origin: Point | None
    ranged: bool
    walled: bool  # By a wall from an earlier turn, or by this turn's cast.

    at: Point
