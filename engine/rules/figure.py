"""What movement and the hit tables need of a champion."""

from msgspec import Struct

from engine.model.choices import Choice
from engine.model.lane import Point
from engine.model.patch import Kit, Patch
from engine.model.state import Champion
from engine.rules.field import Ground


class Figure(Struct, gc=False):
    """Who ends where and who is hit depend on these fields alone, so that forecasts can try them cheaply."""

    patch: Patch
    choice: Choice
    ground: Ground
    start: Point
    move_cells: int  # On setting out: a slow that lands during the turn counts from the next.
    reach: int
    kit: Kit
    began_hidden: bool
    away: int
    was: Champion
    second_origin: Point | None
    walled: bool  # By a wall from an earlier turn, or by this turn's cast.

    at: Point
