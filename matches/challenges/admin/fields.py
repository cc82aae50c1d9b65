"""Form fields whose values are the parts of a stage."""

import re
from collections.abc import Callable
from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine import RuleError, Scenario, parse_scenario
from engine.challenges import KINDS, Condition, Handicap
from matches.challenges.admin.reasons import HANDICAP_NAMES
from matches.challenges.admin.scenario_errors import translated
from matches.screen.stage_words import kind_name

LARGEST_AMOUNT = 100_000
BOTS_TURN = "-"


class KindSelect(forms.Select):
    """Each option names the boxes that it needs, and the stylesheet hides the others."""

    def __init__(self, needs: Callable[[str], set[str]], choices: list[tuple[str, str]]) -> None:
        super().__init__({"aria-label": _("Kind")}, choices)
        self.needs = needs

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:  # noqa: ANN401
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-needs"] = " ".join(sorted(self.needs(value))) if value else ""
        return option


class TermWidget(forms.MultiWidget):
    def decompress(self, value: Condition | Handicap | None) -> list[object]:
        return [part or None for part in msgspec.structs.astuple(value)] if value else [None] * 3


class TermField(forms.MultiValueField):
    """A kind, with the amount and the id that it may need."""

    def __init__(
        self,
        term: Callable[..., Condition | Handicap],
        kinds: dict[str, str],
        needs: Callable[[str], set[str]],
        **options: Any,
    ) -> None:
        self.term, self.kinds, self.needs = term, kinds, needs
        choices = [("", "—"), *kinds.items()]
        amount = {"class": "amount", "aria-label": _("Amount"), "placeholder": _("Amount")}
        named = {"class": "id", "aria-label": _("Choice id"), "placeholder": "Q1_CAST"}
        parts = {
            "kind": forms.ChoiceField(choices=choices, required=False, widget=KindSelect(needs, choices)),
            "amount": forms.IntegerField(
                min_value=0, max_value=LARGEST_AMOUNT, required=False, widget=forms.NumberInput(amount)
            ),
            "id": forms.CharField(max_length=60, required=False, widget=forms.TextInput(named)),
        }
        widget = TermWidget({name: part.widget for name, part in parts.items()})
        super().__init__(list(parts.values()), widget=widget, require_all_fields=False, **options)

    def compress(self, data_list: list[Any]) -> Condition | Handicap | None:
        kind, amount, named = data_list or ("", None, "")
        if not kind:
            if self.required:
                raise forms.ValidationError(self.error_messages["required"])
            return None
        needs = self.needs(kind)
        if "amount" in needs and not amount:
            raise forms.ValidationError(gettext("Enter an amount of 1 or more."))
        if "id" in needs and not named:
            raise forms.ValidationError(gettext("Enter a choice id, such as Q1_CAST."))
        return self.term(kind, amount if "amount" in needs else 0, named if "id" in needs else "")


def condition_field(*, is_goal: bool = False, **options: Any) -> TermField:
    def needs(kind: str) -> set[str]:
        takes = {"amount": KINDS[kind].takes_amount, "id": KINDS[kind].takes_action}
        return {box for box, is_taken in takes.items() if is_taken}

    kinds = {name: kind_name(name) for name, kind in KINDS.items() if kind.is_feat or not is_goal}
    return TermField(Condition, kinds, needs, required=is_goal, **options)


def handicap_field(**options: Any) -> TermField:
    kinds = {kind: str(name) for kind, name in HANDICAP_NAMES.items()}
    return TermField(
        Handicap, kinds, lambda kind: {"id" if kind == "sealed" else "amount"}, required=False, **options
    )


class TypedField(forms.CharField):
    """Text that stands for a value. What was typed comes back as it was."""

    def __init__(self, rows: int, **options: Any) -> None:
        super().__init__(max_length=50_000, widget=forms.Textarea({"rows": rows}), **options)

    def parse(self, text: str) -> object:
        raise NotImplementedError

    def write(self, value: Any) -> str:  # noqa: ANN401
        raise NotImplementedError

    def clean(self, value: object) -> object:
        return self.parse(super().clean(value))

    def prepare_value(self, value: object) -> object:
        return value if value is None or isinstance(value, str) else self.write(value)

    def has_changed(self, initial: object, data: str | None) -> bool:
        return str(self.prepare_value(initial) or "").split() != (data or "").split()


class IdsField(TypedField):
    def parse(self, text: str) -> tuple[str, ...]:
        return _ids(text)

    def write(self, value: tuple[str, ...]) -> str:
        return ", ".join(value)


class LinesField(TypedField):
    def parse(self, text: str) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, text.splitlines())))

    def write(self, value: tuple[str, ...]) -> str:
        return "\n".join(value)


class ScriptField(TypedField):
    def parse(self, text: str) -> tuple[tuple[str, ...], ...]:
        return tuple(() if line.strip() == BOTS_TURN else _ids(line) for line in text.splitlines())

    def write(self, value: tuple[tuple[str, ...], ...]) -> str:
        return "\n".join(", ".join(turn) or BOTS_TURN for turn in value)


class ScenarioField(TypedField):
    def parse(self, text: str) -> Scenario:
        try:
            return parse_scenario(text)
        except RuleError as error:
            message = gettext("This is not a scenario: %(error)s")
            raise forms.ValidationError(message % {"error": translated(str(error))}) from error

    def write(self, value: Scenario) -> str:
        """Write JSON with one top-level key on each line."""
        lines = (
            f'  "{key}": {msgspec.json.format(msgspec.json.encode(part), indent=0).decode()}'
            for key, part in msgspec.json.decode(msgspec.json.encode(value)).items()
        )
        return "{\n" + ",\n".join(lines) + "\n}"


def boxes_of(bound: forms.BoundField, value: object) -> dict[str, object]:
    """Return the form data that a page showing this value would send."""
    if isinstance(widget := bound.field.widget, forms.MultiWidget):
        names = [bound.name + suffix for suffix in widget.widgets_names]  # type: ignore[attr-defined]
        return dict(zip(names, widget.decompress(value), strict=True))  # type: ignore[arg-type]
    return {bound.name: bound.field.prepare_value(value)}


def text_of(bound: forms.BoundField, value: object) -> str:
    parts = list(boxes_of(bound, value).values())
    if isinstance(value, bool):
        return gettext("yes") if value else gettext("no")
    if isinstance(bound.field, TermField):
        parts[0] = bound.field.kinds.get(str(parts[0]))
    return " ".join(str(part) for part in parts if part is not None) or "—"


def _ids(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\s,]+", text))
