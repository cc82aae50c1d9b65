"""A field's value as a cell, and a cell as a field's value."""

import re
import unicodedata
from typing import TYPE_CHECKING, Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

from matches.balance.spreadsheets.grid import Cell, Unreadable, quoted
from matches.balance.spreadsheets.numbers import Notation
from matches.balance.tables.fields import Ids, LevelCurve, Measured, Numbers, Whole, Wholes

if TYPE_CHECKING:
    Field = models.Field[Any, Any]
else:
    Field = models.Field

YES = {"true", "yes", "y", "1", "1.0", "o", "참", "예", "네"}
NO = {"false", "no", "n", "0", "0.0", "x", "거짓", "아니요", "아니오"}
ERROR_VALUE = re.compile(r"#(N/A|NAME\?|[A-Z/0]+!)")
# In a CSV file such text gets one more apostrophe, which an import takes off again.
NEEDS_APOSTROPHE = re.compile(r"['\s]*[=+\-@#＝＋－＠]")


def cell_of(field: Field, value: Any) -> Cell | None:  # noqa: ANN401
    if isinstance(field, LevelCurve):
        # A spreadsheet would take "1:70" for a time.
        return "; ".join(f"{level}={_short(number)}" for level, number in value) or None
    if isinstance(field, Ids):
        return ", ".join(value) or None
    return None if value == "" else _short(value)


def _short(value: Cell) -> Cell:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def to_csv(cell: Cell | None) -> Cell | None:
    if isinstance(cell, bool):
        return str(cell).upper()
    return f"'{cell}" if isinstance(cell, str) and NEEDS_APOSTROPHE.match(cell) else cell


def from_csv(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    if ERROR_VALUE.fullmatch(cell):
        return error_cell(cell)
    return cell[1:] if cell.startswith("'") and NEEDS_APOSTROPHE.match(cell) else cell


def error_cell(error: object) -> Unreadable:
    return Unreadable(_("This cell shows the error %(error)s.") % {"error": error})


def value_of(field: Field, cell: Cell, notation: Notation, *, one_rank: bool = False) -> Any:  # noqa: ANN401
    """Raises ValidationError. Bounds are left to the engine."""
    if isinstance(cell, Unreadable):
        raise ValidationError(cell.reason)
    if isinstance(field, Numbers) and not one_rank:
        is_list = isinstance(cell, str) and re.search(r"\d", cell)
        parts: list[Cell] = [part.strip() for part in str(cell).split("/")] if is_list else [cell]
        return [value_of(field, part, notation, one_rank=True) for part in parts]
    if isinstance(field, Measured):
        whole = isinstance(field, Whole | Wholes)
        number = notation.number(cell, whole=whole, percent=not whole and field.unit in ("", "share"))
        if isinstance(field, Whole) and abs(number) >= 2**31:
            raise ValidationError(_("%(cell)s is not a usable number.") % {"cell": quoted(cell)})
        return number
    text = str(_short(cell))
    if isinstance(field, models.BooleanField):
        if text.casefold() not in YES | NO:
            raise ValidationError(_("%(cell)s is neither TRUE nor FALSE.") % {"cell": quoted(cell)})
        return text.casefold() in YES
    if isinstance(field, LevelCurve):
        return [_point(point, notation) for point in text.split(";") if point.strip()]
    return _text(field, text)


def _point(text: str, notation: Notation) -> list[float]:
    level, equals, number = text.partition("=")
    if not equals:
        raise ValidationError(_("Write levels and their values as 1=70; 18=475."))
    return [notation.number(level.strip(), whole=True), notation.number(number.strip(), percent=True)]


def _text(field: Field, text: str) -> str | list[str]:
    if any(unicodedata.category(letter) == "Cc" for letter in text):
        raise ValidationError(_("This cell has a line break or a control character in it."))
    if isinstance(field, Ids):
        return re.findall(r"[^\s,;/]+", text)
    if field.choices and text not in (choices := [str(key) for key, _label in field.flatchoices]):
        message = _("%(cell)s is not one of: %(choices)s.")
        raise ValidationError(message % {"cell": quoted(text), "choices": ", ".join(choices)})
    text = unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")
    field.run_validators(text)
    return text
