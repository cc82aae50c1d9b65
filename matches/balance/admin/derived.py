"""Units, and what a value in them comes to in play: 10 s is 4 turns."""

from typing import NamedTuple

from django.utils.translation import gettext, gettext_lazy

from engine.model import CELL_UNITS, TURN_SECONDS, cells, turns
from matches.balance.labels import measure_text
from matches.balance.tables.fields import Unit


class Derivation(NamedTuple):
    """A unit conversion, which the page's script repeats as one types. `#` stands for the result."""

    times: float
    per: float
    rounds_up: bool
    one: str
    many: str


_UNIT_NAMES = {
    "seconds": gettext_lazy("seconds"),
    "distance": gettext_lazy("League units"),
    "turns": gettext_lazy("turns"),
    "cells": gettext_lazy("cells"),
    "gold": gettext_lazy("gold"),
    "per_second": gettext_lazy("a second"),
}


def unit_name(unit: Unit) -> str:
    return str(_UNIT_NAMES.get(unit, ""))


def derived_text(values: list[float], unit: Unit) -> str:
    if not any(values):
        return ""
    if unit == "seconds":
        return measure_text([turns(value) for value in values], "turns")
    if unit == "distance":
        return measure_text([cells(value) for value in values], "cells")
    if unit == "turns":
        return measure_text([value * TURN_SECONDS for value in values], "seconds")
    if unit == "cells":
        return gettext("%(number)s units") % {"number": measure_text([v * CELL_UNITS for v in values], "")}
    if unit == "per_second":
        return gettext("%(number)s a turn") % {"number": measure_text([v * TURN_SECONDS for v in values], "")}
    return ""


def derivation(unit: Unit) -> Derivation | None:
    steps = {
        "seconds": (1, TURN_SECONDS),
        "distance": (1, CELL_UNITS),
        "turns": (TURN_SECONDS, 1),
        "cells": (CELL_UNITS, 1),
        "per_second": (TURN_SECONDS, 1),
    }
    if unit not in steps:
        return None
    times, per = steps[unit]
    one, many = (derived_text([count * per], unit).replace(str(count * times), "#") for count in (1, 2))
    return Derivation(times, per, per > 1, one, many)
