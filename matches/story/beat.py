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

    LEAD = auto()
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
    REMARK = auto()
    CRY = auto()
    QUOTATION = auto()


class Beat(Struct, frozen=True, gc=False):
    """`keys` are the parts of its sentence, and `picture` is a kind of scene.

    One that `is_needed` is told however long the text gets. `once` is how the memory notes that it was told.
    """

    weight: int
    subject: Side
    keys: tuple[str, ...]
    values: dict[str, Value] = {}
    picture: str | None = None
    pictured: Side | None = None  # The picture's actor, if that is not the subject.
    when: When = When.MOVE
    is_needed: bool = False
    once: tuple[object, ...] | None = None
