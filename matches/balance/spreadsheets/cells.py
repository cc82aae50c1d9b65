"""A field's value as a cell, and a cell as a field's value."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeAlias

from django.core.exceptions import ValidationError
from django.core.validators import slug_re
from django.db import models
from django.utils.translation import gettext as _

from matches.balance.labels import number_text
from matches.balance.spreadsheets.grid import Cell, Percentage, Unreadable, quoted
from matches.balance.spreadsheets.numbers import Notation, is_percentage
from matches.balance.tables.fields import (
    Ids,
    LevelCurve,
    Measured,
    Numbers,
    Unit,
    Whole,
    Wholes,
    lacks_percent_sign,
)

Field: TypeAlias = "models.Field[Any, Any]"

YES = {"true", "yes", "y", "1", "1.0", "o", "참", "예", "네"}
NO = {"false", "no", "n", "0", "0.0", "x", "거짓", "아니요", "아니오"}
ERROR_VALUE = re.compile(r"#(N/A|NAME\?|[A-Z/0]+!)")
NAMES = ("name_ko", "name_en")
SLOT = re.compile(r"(?<=\.)[a-z]$|(?<=\.)[qwer](?=_)")
# In a CSV file such text gets one more apostrophe, which an import takes off again.
NEEDS_APOSTROPHE = re.compile(r"['\s]*[=+\-@#＝＋－＠]")


def cell_of(field: Field, value: Any, unit: Unit) -> Cell | None:  # noqa: ANN401
    if isinstance(field, LevelCurve):
        # A spreadsheet would take "1:70" for a time.
        return "; ".join(f"{level}={_written(_short(number, unit))}" for level, number in value) or None
    if isinstance(field, Ids):
        return ", ".join(value) or None
    return None if value == "" else _short(value, unit)


def _short(value: Cell, unit: Unit = "") -> Cell:
    if unit == "share" and not isinstance(value, bool | str | Unreadable) and lacks_percent_sign(value, 0):
        return Percentage(value)  # A site that lacks this row would refuse the bare number.
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _written(cell: Cell | None) -> Cell | None:
    return f"{(Decimal(repr(cell)) * 100).normalize():f}%" if isinstance(cell, Percentage) else cell


def to_csv(cell: Cell | None) -> Cell | None:
    if isinstance(cell, bool):
        return str(cell).upper()
    return f"'{cell}" if isinstance(cell, str) and NEEDS_APOSTROPHE.match(cell) else _written(cell)


def from_csv(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    if ERROR_VALUE.fullmatch(cell):
        return error_cell(cell)
    return cell[1:] if cell.startswith("'") and NEEDS_APOSTROPHE.match(cell) else cell


def error_cell(error: object) -> Unreadable:
    return Unreadable(_("This cell shows the error %(error)s.") % {"error": error})


@dataclass(frozen=True)
class CellContext:
    """What a cell's meaning depends on. `earlier` is the largest number that its field held."""

    notation: Notation
    unit: Unit
    earlier: float

    def number(self, cell: Cell, *, whole: bool = False) -> float:
        is_share = self.unit == "share"
        number = self.notation.number(cell, whole=whole, percent=is_share)
        if is_share and not is_percentage(cell) and lacks_percent_sign(number, self.earlier):
            message = _("%(number)s here would be %(large)s. Write %(small)s or %(large)s, with the sign.")
            shares = {"small": number_text(number / 100, "share"), "large": number_text(number, "share")}
            raise ValidationError(message % {"number": number_text(number), **shares})
        return number


def value_of(field: Field, cell: Cell, context: CellContext, *, one_rank: bool = False) -> Any:  # noqa: ANN401
    """Convert a cell, or raise ValidationError. The engine checks the bounds."""
    if isinstance(cell, Unreadable):
        raise ValidationError(cell.reason)
    if isinstance(field, Numbers) and not one_rank:
        is_list = isinstance(cell, str) and re.search(r"\d", cell)
        parts: list[Cell] = [part.strip() for part in str(cell).split("/")] if is_list else [cell]
        return [value_of(field, part, context, one_rank=True) for part in parts]
    if isinstance(field, Measured):
        number = context.number(cell, whole=isinstance(field, Whole | Wholes))
        if isinstance(field, Whole) and abs(number) >= 2**31:
            raise ValidationError(_("%(cell)s is not a usable number.") % {"cell": quoted(cell)})
        return number
    text = str(_short(cell))
    if isinstance(field, models.BooleanField):
        if text.casefold() not in YES | NO:
            raise ValidationError(_("%(cell)s is neither TRUE nor FALSE.") % {"cell": quoted(cell)})
        return text.casefold() in YES
    if isinstance(field, LevelCurve):
        return [_point(point, context) for point in text.split(";") if point.strip()]
    return _text(field, text)


def _point(text: str, context: CellContext) -> list[float]:
    level, equals, number = text.partition("=")
    if not equals:
        raise ValidationError(_("Write levels and their values as 1=70; 18=475."))
    return [context.notation.number(level.strip(), whole=True), context.number(number.strip())]


def _id(text: str) -> str:
    """Ids are lowercase, but for a skill's slot, as in `lee_sin.Q` and `jayce.Q_cannon`."""
    return SLOT.sub(lambda slot: slot[0].upper(), unicodedata.normalize("NFKC", text).lower())


def _text(field: Field, text: str) -> str | list[str]:
    if any(unicodedata.category(letter) == "Cc" for letter in text):
        raise ValidationError(_("This cell has a line break or a control character in it."))
    if isinstance(field, Ids):
        return re.findall(r"[^\s,;/]+", text.upper() if field.name == "skill_order" else text.lower())
    if field.name not in NAMES:
        text = _id(text)
    if field.choices and text not in (choices := [str(key) for key, _label in field.flatchoices]):
        message = _("%(cell)s is not one of: %(choices)s.")
        raise ValidationError(message % {"cell": quoted(text), "choices": ", ".join(choices)})
    text = unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")
    if isinstance(field, models.SlugField) and not slug_re.match(text):
        message = _("%(cell)s cannot be an id. Use the letters a–z, digits and underscores.")
        raise ValidationError(message % {"cell": quoted(text)})
    field.run_validators(text)
    return text
