"""The form field for each kind of column."""

from typing import Any

from django import forms
from django.db import models
from django.utils.translation import gettext

from engine import CONTENT
from matches.balance import labels
from matches.balance.admin.bounds import Bounds, bounds_at
from matches.balance.admin.boxes import Boxes, CurveField, NumberField, NumbersField, PicksField
from matches.balance.tables import Sheets
from matches.balance.tables.champions import PASSIVE, Skill
from matches.balance.tables.fields import Ids, LevelCurve, Number, Numbers, Whole, largest
from matches.balance.tables.row import Row
from matches.balance.tables.words import effect_label


def field_for(row: Row, name: str, value: Any, sheets: Sheets, ranks: int) -> forms.Field:  # noqa: ANN401
    column = row.column(name)
    if isinstance(column, models.BooleanField):
        return forms.BooleanField(required=False)
    if isinstance(column, Ids):
        boxes = Boxes([""] * (len(value or ()) + 1), numbered=True)
        return PicksField(_choices(row, name, value or [], sheets), widget=boxes)
    if name in labels.REFERENCES or name == "effect":
        choices = _choices(row, name, [value] if value else [], sheets)
        return forms.ChoiceField(choices={"": "—", **choices})
    if isinstance(column, Number | Whole | Numbers | LevelCurve):
        return _numeric(row, name, value, ranks)
    return forms.CharField(max_length=column.max_length)


def _numeric(row: Row, name: str, value: Any, ranks: int) -> forms.Field:  # noqa: ANN401
    column, unit = row.column(name), labels.unit_of(type(row), row.natural_key(), name)
    # A rarity's tier is only its place in a list.
    bounds = [Bounds(least=1, whole=True)] if name == "tier" else bounds_at(row.places()[name])
    if isinstance(column, LevelCurve):
        captions = [gettext("level"), gettext("value")] * max(len(value or ()), 1)
        return CurveField(bounds, unit, largest(value), widget=Boxes(captions))
    if isinstance(column, Numbers):
        count = max(ranks, len(value or ()))
        return NumbersField(
            bounds, unit, largest(value), widget=Boxes([""] * count, numbered=count > 1 or name == "shots")
        )
    return NumberField(bounds, unit, largest([value, column.get_default()]), widget=Boxes([""]))


def _choices(row: Row, name: str, chosen: list[str], sheets: Sheets) -> dict[str, str]:
    if name == "effect":
        known = {effect: effect_label(effect) for effect in CONTENT.item_effects}
    elif name in labels.REFERENCES:
        known = {each.cell("key"): str(each) for each in sheets[labels.REFERENCES[name]]}
    else:
        skills = (
            each for each in sheets[Skill] if isinstance(each, Skill) and each.slot == each.symbol != PASSIVE
        )
        known = {skill.slot: skill.title for skill in skills if skill.champion_id == row.cell("key")}
    gone = gettext("%(name)s (not in the draft)")
    return known | {key: gone % {"name": key} for key in chosen if key not in known}
