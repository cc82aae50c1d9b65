"""The kinds of column in the draft's tables. Their bounds are the engine schema's."""

from typing import TYPE_CHECKING, Any, Literal

from django.db import models

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    _Float = models.FloatField[float, float]
    _Integer = models.IntegerField[int | None, int | None]
else:
    _Float = models.FloatField
    _Integer = models.IntegerField

# "distance" is in League units, and a "share" of 0.35 is 35%.
Unit = Literal["", "seconds", "distance", "share", "turns", "cells", "gold", "per_second", "level"]


def lacks_percent_sign(share: float, earlier: float) -> bool:
    """Whether a bare number may be a percentage: 2 is read as 200% only in place of 100% or more."""
    return abs(share) >= 1 and (earlier < 1 or abs(share) > 5 * earlier)


def largest(value: object) -> float:
    """Return the largest magnitude in a number, a list of numbers or a curve's points."""
    numbers = (
        [each[-1] if isinstance(each, list) else each for each in value]
        if isinstance(value, list)
        else [value]
    )
    return max((abs(each) for each in numbers if isinstance(each, int | float)), default=0)


class Measured:
    def __init__(self, verbose_name: "StrOrPromise | None" = None, unit: Unit = "", **options: Any) -> None:
        self.unit = unit
        super().__init__(verbose_name, **options)  # type: ignore[call-arg]


class Number(Measured, _Float):
    pass


class Whole(Measured, _Integer):
    pass


class Numbers(Measured, models.JSONField):
    """A list with a number for each rank, or one for all of them."""


class Wholes(Numbers):
    pass


class LevelCurve(models.JSONField):
    """Pairs of a level and a value, joined by straight lines."""


class Ids(models.JSONField):
    """An ordered list of the keys of another table's rows."""
