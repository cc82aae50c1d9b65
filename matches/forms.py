from typing import Any

from django import forms
from django.forms.boundfield import BoundWidget
from django.utils.translation import get_language, gettext

from engine import Patch
from engine.bots import DIFFICULTIES, STYLES
from engine.model.fitting import fitted_spells, playable_format
from matches import story
from matches.clock import TURN_SECONDS_OFFERED


class LoadoutForm(forms.Form):
    """Each choice's label is a `story.Tip`, which the template lays out as a card."""

    spells = forms.MultipleChoiceField(widget=forms.CheckboxSelectMultiple, required=False)

    def __init__(self, patch: Patch, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.patch, self.spell_slots = patch, patch.balance.spell_slots
        self.offer(
            "spells", {spell: story.spell_tip(get_language(), patch, spell, 1) for spell in patch.spells}
        )
        # What he picked last time may be from another patch.
        self.initial["spells"] = list(fitted_spells(patch.balance, self.initial.get("spells", ())))

    def offer(self, name: str, options: dict[str, story.Tip]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(value, Option(tip)) for value, tip in options.items()]

    def clean_spells(self) -> tuple[str, ...]:
        spells = tuple(dict.fromkeys(self.cleaned_data["spells"]))
        if len(spells) != self.spell_slots:
            message = gettext("Pick exactly %(count)d summoner spells.") % {"count": self.spell_slots}
            raise forms.ValidationError(message)
        return spells


class BotMatchForm(LoadoutForm):
    format = forms.ChoiceField(widget=forms.RadioSelect)
    bot = forms.ChoiceField(widget=forms.RadioSelect)
    rival = forms.ChoiceField(
        widget=forms.RadioSelect, required=False, choices=[(style, style) for style in ("", *STYLES)]
    )

    def __init__(self, patch: Patch, *args: Any, **kwargs: Any) -> None:
        super().__init__(patch, *args, **kwargs)
        language = get_language()
        self.offer(
            "format", {name: story.format_words(language, patch, name) for name in patch.balance.formats}
        )
        self.offer("bot", {level: story.difficulty_words(language, level) for level in DIFFICULTIES})
        self.initial["format"] = playable_format(patch.balance, self.initial.get("format"))
        self.initial.setdefault("bot", DIFFICULTIES[0])

    def opponents(self) -> list[tuple[BoundWidget, list[story.Character]]]:
        """Who each option of `rival` stands for. Without a rival, that depends on the difficulty."""
        language, casts = get_language(), [DIFFICULTIES, *([style] for style in STYLES)]
        return [
            (option, [story.character(language, each) for each in cast])
            for option, cast in zip(self["rival"], casts, strict=True)
        ]

    @property
    def bot_name(self) -> str:
        """As the engine knows it."""
        return ":".join(filter(None, (self.cleaned_data["bot"], self.cleaned_data["rival"])))


class RoomForm(forms.Form):
    listed = forms.BooleanField(required=False)

    def __init__(self, patch: Patch, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        formats = [
            (name, story.format_words(get_language(), patch, name).name) for name in patch.balance.formats
        ]
        each_turn = gettext("%(seconds)d s a turn")
        clocks = [(seconds, each_turn % {"seconds": seconds}) for seconds in TURN_SECONDS_OFFERED]
        self.fields["format"] = forms.ChoiceField(choices=formats)
        self.fields["turn_seconds"] = forms.TypedChoiceField(choices=clocks, coerce=int)


class Option:
    """Django would take a label that is a tuple for a group of options."""

    def __init__(self, tip: story.Tip) -> None:
        self.name, self.text = tip.name, tip.text
