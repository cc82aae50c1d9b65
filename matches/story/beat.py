"""A beat is one thing worth a sentence. The heaviest beats of a turn are told, in order of time."""

from enum import IntEnum, auto

from msgspec import Struct

from engine import Side
from matches.story.phrase import Value


class Weight(IntEnum):
    QUIET = 0
    DETAIL = 10
    STANCE = 20
    FARM = 30
    MOVE = 40
    GROWTH = 50
    NEWS = 60
    SIDE_EFFECT = 70
    MISS = 80
    TOWER_SHOT = 85
    CONTROL = 87
    HIT = 90


class When(IntEnum):
    """The order within a turn."""

    START = auto()
    MOVE = auto()
    AMBUSH = auto()
    CAST = auto()
    SWINGS = auto()
    KNOCKBACK = auto()
    FARM = auto()
    RETURN_FIRE = auto()
    SHIELD = auto()
    UPKEEP = auto()
    END = auto()


class Beat(Struct, frozen=True):
    """`keys` are the parts of its sentence, `picture` is a kind of scene, and `harms` is who it hurt."""

    weight: int
    subject: Side
    keys: tuple[str, ...]
    values: dict[str, Value] = {}
    picture: str | None = None
    harms: Side | None = None
    damage: float = 0
    pictured: Side | None = None  # The picture's actor, if that is not the subject.
    when: When = When.MOVE
