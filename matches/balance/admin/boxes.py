"""Form fields made of a row of boxes that share one name."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any, Self

from django import forms
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from matches.balance.admin.bounds import Bounds
from matches.balance.labels import number_text
from matches.balance.tables.fields import Unit, lacks_percent_sign
from matches.widgets import drop_down, text_box

MOST_BOXES = 40
_NUMBER = re.compile(r"([-+]?(?:(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:\.\d*)?|\.\d+)(?:e-\d\d?)?) ?(%?)")


class Boxes(forms.SelectMultiple):
    """`captions` tell the boxes apart, and there is a box for each of them."""

    def __init__(self, captions: list[str], *, numbered: bool = False) -> None:
        super().__init__()
        self.captions, self.numbered = captions, numbered

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """A field copies its widget, because forms usually share one. Each of these is made for one field."""
        return self

    def texts(self, value: list[str] | None) -> list[str]:
        texts = list(value or ())[:MOST_BOXES]
        return texts + [""] * (len(self.captions) - len(texts))

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:  # noqa: ANN401
        label, boxes = self.attrs["aria-label"], []
        for index, text in enumerate(self.texts(value)):
            caption = str(index + 1) if self.numbered else self.captions[index % len(self.captions)]
            own = {"aria-label": f"{label} {caption}".strip(), "id": f"id_{name}_{index}"}
            boxes.append((caption, self.box(name, text, {**(attrs or {}), **own})))
        return format_html_join("", '<span class="box"><small>{}</small>{}</span>', boxes)

    def box(self, name: str, text: str, attrs: dict[str, Any]) -> SafeString:
        return drop_down(name, text, self.choices, attrs) if self.choices else text_box(name, text, attrs)

    def id_for_label(self, id_: str, index: str = "0") -> str:
        return f"{id_}_{index}"


class BoxesField(forms.Field):
    def prepare_value(self, value: Any) -> list[str]:  # noqa: ANN401
        return list(value or ())

    def to_python(self, value: Any) -> Any:  # noqa: ANN401
        texts = [unicodedata.normalize("NFKC", text).replace("−", "-").strip() for text in value or ()]
        while texts and not texts[-1]:
            texts.pop()
        if len(texts) > MOST_BOXES:
            raise forms.ValidationError(gettext("There are too many values."))
        return self.read(texts)

    def read(self, texts: list[str]) -> Any:  # noqa: ANN401
        raise NotImplementedError

    def texts(self, value: Any) -> list[str]:  # noqa: ANN401
        return list(value or ())


class NumbersField(BoxesField):
    def __init__(self, bounds: list[Bounds], unit: Unit, earlier: float, **options: Any) -> None:
        super().__init__(**options)
        self.bounds, self.unit, self.earlier = bounds, unit, earlier

    def texts(self, value: Any) -> list[str]:  # noqa: ANN401
        return [number_text(each, self.unit) for each in value or ()]

    def read(self, texts: list[str]) -> Any:  # noqa: ANN401
        if "" in texts:
            raise forms.ValidationError(gettext("Fill the boxes from the left, with no gaps."))
        return [read_number(text, self.bounds[0], self.unit, self.earlier) for text in texts]


class NumberField(NumbersField):
    def texts(self, value: Any) -> list[str]:  # noqa: ANN401
        return [] if value is None else super().texts([value])

    def read(self, texts: list[str]) -> Any:  # noqa: ANN401
        return read_number(texts[0], self.bounds[0], self.unit, self.earlier) if texts else None


class CurveField(NumbersField):
    """Its boxes alternate between a level and that level's value."""

    def texts(self, value: Any) -> list[str]:  # noqa: ANN401
        return [text for level, at in value or () for text in (str(level), number_text(at, self.unit))]

    def read(self, texts: list[str]) -> Any:  # noqa: ANN401
        pairs = [pair for pair in zip(texts[::2], [*texts[1::2], ""], strict=False) if any(pair)]
        if not all(map(all, pairs)):
            raise forms.ValidationError(gettext("Each point needs both a level and a value."))
        levels, values = self.bounds
        return sorted(
            [read_number(level, levels, ""), read_number(at, values, self.unit, self.earlier)]
            for level, at in pairs
        )


class PicksField(BoxesField):
    def __init__(self, choices: Mapping[str, str], **options: Any) -> None:
        super().__init__(**options)
        self.known = choices
        self.widget.choices = [("", "—"), *choices.items()]

    def read(self, texts: list[str]) -> Any:  # noqa: ANN401
        picks = [text for text in texts if text]
        if unknown := [pick for pick in picks if pick not in self.known]:
            raise forms.ValidationError(
                gettext("“%(name)s” is no longer in the draft.") % {"name": unknown[0]}
            )
        return picks


def read_number(text: str, bounds: Bounds, unit: Unit, earlier: float = 0) -> float:
    match = _NUMBER.fullmatch(text)
    if not match or (match[2] and unit != "share"):
        raise forms.ValidationError(gettext("“%(text)s” is not a number.") % {"text": text[:20]})
    value = float(match[1].replace(",", ""))
    if match[2]:
        value = round(value / 100, 12)
    elif unit == "share" and lacks_percent_sign(value, earlier):
        raise forms.ValidationError(gettext("Write this share with a percent sign."))
    if complaint := bounds.complaint(value, unit):
        raise forms.ValidationError(complaint)
    return int(value) if bounds.whole else value
