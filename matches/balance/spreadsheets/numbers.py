"""Numbers as people and spreadsheets write them."""

import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from matches.balance.spreadsheets.grid import Cell, Percentage, quoted

LONGEST_NUMBER = 40
_WHOLE_PART = r"(?:[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+|\d+)"
_FORM = r"[+-]?(?:" + _WHOLE_PART + r"(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d{{1,3}})?"
FORMS = {
    mark: re.compile(_FORM.format(mark=mark, group=group), re.ASCII)
    for mark, group in ((".", ","), (",", "."))
}


@dataclass(frozen=True)
class Notation:
    """The decimal marks that a sheet may be using. With both, 1,200 can mean two things."""

    marks: str

    @classmethod
    def of(cls, cells: Iterable[Cell | None], delimiter: str) -> Self:
        readings = (_readings(cell) for cell in cells if isinstance(cell, str))
        shown = {mark for found in readings if len(found) == 1 for mark in found}
        if "." in shown:
            return cls(".")
        # Spreadsheets write semicolons where the comma is the decimal mark, but people do so anywhere.
        if delimiter == ";":
            return cls("," if shown else ".,")
        return cls(".," if shown else ".")

    def number(self, cell: Cell, *, whole: bool = False, percent: bool = False) -> float:
        value = self._written(cell, whole=whole, percent=percent) if isinstance(cell, str) else cell
        if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e15:
            raise ValidationError(_("%(cell)s is not a usable number.") % {"cell": quoted(cell)})
        if not whole:
            return float(value)
        if not math.isclose(value, round(value), rel_tol=1e-12):
            raise ValidationError(_("%(cell)s is not a whole number.") % {"cell": quoted(cell)})
        return round(value)

    def _written(self, text: str, *, whole: bool, percent: bool) -> float | None:
        if not (readings := _readings(text)):
            return None
        if is_percentage(text) and not percent:
            raise ValidationError(_("This column takes no percentage: %(cell)s.") % {"cell": quoted(text)})
        values = {value for mark, value in readings.items() if mark in self.marks}
        if whole and len(values) > 1:
            values = {value for value in values if value.is_integer()}
        if len(values) != 1:
            message = _("%(cell)s is ambiguous in this sheet. Write numbers as 1200 or 1.2 throughout.")
            raise ValidationError(message % {"cell": quoted(text)})
        return values.pop()


def is_number(cell: Cell) -> bool:
    return bool(_readings(cell)) if isinstance(cell, str) else isinstance(cell, int | float)


def is_percentage(cell: Cell) -> bool:
    return isinstance(cell, Percentage) or (isinstance(cell, str) and cell.endswith(("%", "％")))


def _readings(text: str) -> dict[str, float]:
    """The value under each decimal mark with which the text is a number."""
    if len(text) > LONGEST_NUMBER:
        return {}
    # NFKC would turn 10² into 102.
    text = "".join(c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKC", c) for c in text)
    digits = text.replace("−", "-").removeprefix("'").removesuffix("%").strip()
    scale = 100 if text.endswith("%") else 1
    return {
        mark: float(Decimal(re.sub(rf"[^\deE+\-{mark}]", "", digits).replace(",", ".")) / scale)
        for mark, form in FORMS.items()
        if form.fullmatch(digits)
    }
