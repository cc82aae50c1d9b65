from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from engine import Patch
from engine.lab import NEXT_TURN, Build, Question
from engine.model import BASIC_ATTACK, kit
from matches import story
from matches.balance.calculator.names import Names
from matches.widgets import drop_down

MOST_IN_A_LIST = 40
_DEFAULT_LEVEL = 6
_TARGETS = {
    "champion": _("Champion"),
    "melee": _("Melee minion"),
    "caster": _("Caster minion"),
    "tower": _("Tower, with your minions at it"),
    "lone_tower": _("Tower, without your minions"),
}


class Sequence(forms.SelectMultiple):
    """A drop-down for each entry, and some spare ones. It keeps order and repeats."""

    def __init__(self, spare: int) -> None:
        super().__init__()
        self.spare = spare

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> list[str]:  # noqa: ANN401
        return [value for value in super().value_from_datadict(data, files, name) if value]

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:  # noqa: ANN401
        choices = [("", "—"), *self.choices]
        entries = [*(value or ())[:MOST_IN_A_LIST], *[""] * self.spare]
        return format_html_join(
            "",
            "<li>{}</li>",
            (
                (drop_down(name, entry, choices, {"aria-label": f"{self.attrs['title']} {number}"}),)
                for number, entry in enumerate(entries, 1)
            ),
        )


class SequenceField(forms.MultipleChoiceField):
    def __init__(self, label: str, choices: dict[str, str], spare: int) -> None:
        unknown = gettext("Neither the live patch nor the draft has “%(value)s” to choose here.")
        super().__init__(
            label=label,
            choices=list(choices.items()),
            required=False,
            widget=Sequence(spare),
            error_messages={"invalid_choice": unknown},
        )
        self.widget.attrs["title"] = label

    def validate(self, value: list[str]) -> None:
        super().validate(value)
        if len(value) > MOST_IN_A_LIST:
            raise forms.ValidationError(gettext("Choose at most %(most)d.") % {"most": MOST_IN_A_LIST})


class CalculatorForm(forms.Form):
    """Offers whatever any of the patches has. Parameters that the address omits take default values."""

    def __init__(self, patches: list[Patch], asked: QueryDict) -> None:
        champions = {name: each for patch in patches for name, each in patch.balance.champions.items()}
        data = _with_defaults(patches[-1], asked)
        super().__init__(data, label_suffix="")
        champion = data["champion"] if data["champion"] in champions else patches[-1].balance.default_champion
        self.names = names = Names(patches, str(champion))
        language = get_language()
        who = [(name, story.champion_name(language, name)) for name in champions]
        items = {name: names.item(name) for patch in patches for name in patch.items}
        top_level = max(len(patch.experience_for_level) for patch in patches)
        for prefix in ("", "target_"):
            self.fields[f"{prefix}champion"] = forms.ChoiceField(label=_("Champion"), choices=who)
            self.fields[f"{prefix}level"] = forms.IntegerField(
                label=_("Level"), min_value=1, max_value=top_level
            )
            self.fields[f"{prefix}item"] = SequenceField(gettext("Items"), items, spare=2)
        self.slots = list(champions[names.champion].skills)
        for slot in self.slots:
            self.fields[f"rank_{slot}"] = forms.IntegerField(
                label=slot,
                min_value=0,
                required=False,
                widget=forms.NumberInput({"placeholder": _("auto")}),
            )
        steps = {step: names.step(step) for step in (BASIC_ATTACK, *names.moves, NEXT_TURN)}
        self.fields["step"] = SequenceField(gettext("Combo"), steps, spare=3)
        self.fields["combo_of"] = forms.CharField(widget=forms.HiddenInput)
        self.fields["target"] = forms.ChoiceField(label=_("Kind of target"), choices=list(_TARGETS.items()))
        self.fields["health"] = forms.FloatField(label=_("Current health (%)"), min_value=0.1, max_value=100)
        self.fields["health"].widget.attrs["step"] = "any"
        game_formats = {
            each: name for patch in patches for each, name in story.format_names(language, patch).items()
        }
        self.fields["format"] = forms.ChoiceField(label=_("Format"), choices=list(game_formats.items()))

    def ranks(self) -> list[forms.BoundField]:
        return [self[f"rank_{slot}"] for slot in self.slots]

    def question(self) -> Question:
        asked = self.cleaned_data
        ranks = {slot: rank for slot in self.slots if (rank := asked[f"rank_{slot}"]) is not None}
        return Question(
            Build(asked["champion"], asked["level"], tuple(asked["item"]), ranks),
            tuple(asked["step"]),
            Build(asked["target_champion"], asked["target_level"], tuple(asked["target_item"])),
            asked["target"],
            asked["health"] / 100,
            asked["format"],
        )


def _with_defaults(patch: Patch, asked: QueryDict) -> QueryDict:
    balance, data = patch.balance, asked.copy()
    level = str(min(_DEFAULT_LEVEL, len(patch.experience_for_level)))
    for prefix in ("", "target_"):
        data.setdefault(f"{prefix}champion", balance.default_champion)
        data.setdefault(f"{prefix}level", level)
        if not asked:
            data.setlist(f"{prefix}item", list(balance.starting_items))
    for name, value in (("target", "champion"), ("health", "100"), ("format", balance.default_format)):
        data.setdefault(name, value)
    champion = str(data["champion"])
    # The submitted steps and ranks belong to the champion that was chosen before.
    if champion in patch.champions and (not asked or asked.get("combo_of", champion) != champion):
        skills = [move.action for move, _choices in kit(patch, champion, (), ()).moves]
        attacks = dict.fromkeys(action.id for action in skills if action.delivery)
        data.setlist("step", [*attacks, BASIC_ATTACK])
        for slot in balance.champions[champion].skills:
            data.pop(f"rank_{slot}", None)
    data["combo_of"] = champion
    return data
