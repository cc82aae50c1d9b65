import secrets
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django import forms
from django.forms.boundfield import BoundWidget
from django.http import QueryDict
from django.utils.translation import get_language, gettext
from msgspec.structs import replace

from accounts.models import User
from engine import Loadout, Patch
from engine.bots import DIFFICULTIES, STYLES
from engine.model import featured_format, starters
from matches import service, story
from matches.build_form import NOT_IN_PATCH, BuildForm
from matches.core.clock import TURN_SECONDS_OFFERED
from matches.core.models import Match
from matches.core.series import BEST_OF_OFFERED
from matches.guide.roster import ChampionSummary, roster
from matches.service.seats import Gear, fitted_build, fitted_loadout, offered_format

RANDOM = "random"


class Pick(forms.ChoiceField):
    """One option of a patch's. Leaving it out takes the default."""

    widget = forms.RadioSelect
    default_error_messages = {"invalid_choice": NOT_IN_PATCH}

    def __init__(self) -> None:
        super().__init__(required=False)


class LoadoutForm(BuildForm):
    """`last` is the player's previous loadout, perhaps from another patch."""

    champion = Pick()
    starter = Pick()
    spells = forms.MultipleChoiceField(widget=forms.CheckboxSelectMultiple, required=False)

    def __init__(
        self, patch: Patch, *args: Any, game_format: str | None, last: Loadout | None = None, **kwargs: Any
    ) -> None:
        super().__init__(patch, *args, **kwargs)
        self.game_format = offered_format(patch.balance, game_format)
        self.goals, self.spell_slots = patch.balance.formats[self.game_format], patch.balance.spell_slots
        language = get_language()
        self.offer("champion", dict.fromkeys(patch.champions))
        self.offer("starter", dict.fromkeys(starters(patch.balance)))
        self.offer("spells", {spell: story.spell_tip(language, patch, spell, 1) for spell in patch.spells})
        fitted = fitted_loadout(patch.balance, last or Loadout())
        self.initial.update(
            champion=fitted.champion, starter=fitted.starter, spells=list(fitted.spells or ())
        )
        self.show_build(fitted_build(patch, self._format_of_build(), fitted))

    def _format_of_build(self) -> str:
        """A format without builds still carries the player's, unseen, for their next brawl."""
        uses_one = self.goals.purse or self.goals.skills_placed
        return self.game_format if uses_one else featured_format(self.patch.balance)

    def _champion(self) -> str:
        wanted: str = self["champion"].value()
        return wanted if wanted in self.patch.champions else self.patch.balance.default_champion

    @cached_property
    def shown_kits(self) -> list[dict[str, object]]:
        return self.kits(self._format_of_build(), self._champion())

    def clean(self) -> None:
        self.check_build(self.game_format, self._champion())

    def offer(self, name: str, options: Mapping[str, story.Tip | None]) -> None:
        """Set a field's choices. A tip becomes the label, which the template lays out as a card."""
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(value, Option(tip) if tip else value) for value, tip in options.items()]

    def champions(self) -> list[tuple[BoundWidget, ChampionSummary]]:
        return list(zip(self["champion"], roster(get_language(), self.patch), strict=True))

    def starters(self) -> list[tuple[BoundWidget, story.ItemDisplay]]:
        return [
            (each, story.item_display(get_language(), self.patch, each.data["value"]))
            for each in self["starter"]
        ]

    @property
    def loadout(self) -> Loadout:
        chosen = self.cleaned_data
        items, skills = self.own_items(), chosen["skills"]
        build = chosen["build"] or None if items is None else None
        picks = Loadout(chosen["champion"], chosen["spells"], starter=chosen["starter"])
        return fitted_loadout(self.patch.balance, replace(picks, build=build, items=items, skills=skills))

    @property
    def gear(self) -> Gear:
        mine = self.loadout
        return Gear(starter=mine.starter, build=mine.build, items=mine.items, skills=mine.skills)

    def clean_spells(self) -> tuple[str, ...]:
        spells = tuple(dict.fromkeys(self.cleaned_data["spells"]))
        if len(spells) != self.spell_slots:
            message = gettext("Pick exactly %(count)d summoner spells.") % {"count": self.spell_slots}
            raise forms.ValidationError(message)
        return spells


class BotMatchForm(LoadoutForm):
    format = forms.ChoiceField(widget=forms.RadioSelect)
    bot = forms.ChoiceField(widget=forms.RadioSelect)
    bot_champion = Pick()
    rival = forms.ChoiceField(
        widget=forms.RadioSelect, required=False, choices=[(style, style) for style in ("", *STYLES)]
    )

    def __init__(
        self, patch: Patch, data: QueryDict | None, *, initial: dict[str, Any], **kwargs: Any
    ) -> None:
        super().__init__(patch, data, game_format=(data or initial).get("format"), initial=initial, **kwargs)
        language = get_language()
        formats = story.format_names(language, patch)
        self.offer("format", {name: story.format_words(language, patch, name) for name in formats})
        self.offer("bot", {level: story.difficulty_words(language, level) for level in DIFFICULTIES})
        self.offer("bot_champion", dict.fromkeys([*patch.champions, RANDOM]))
        if self.initial.get("bot_champion") not in {*patch.champions, RANDOM}:
            self.initial["bot_champion"] = patch.balance.default_champion
        self.initial["format"] = self.game_format
        self.initial.setdefault("bot", DIFFICULTIES[0])

    def opponents(self) -> list[tuple[BoundWidget, list[story.Character]]]:
        """Pair each option of `rival` with its characters. "No rival" has one for each difficulty."""
        language, casts = get_language(), [DIFFICULTIES, *([style] for style in STYLES)]
        return [
            (option, [story.character(language, each) for each in cast])
            for option, cast in zip(self["rival"], casts, strict=True)
        ]

    def bot_champions(self) -> list[tuple[BoundWidget, ChampionSummary | None]]:
        return list(zip(self["bot_champion"], [*roster(get_language(), self.patch), None], strict=True))

    def draw_bot_champion(self) -> str | None:
        wanted: str = self.cleaned_data["bot_champion"]
        return secrets.choice(list(self.patch.champions)) if wanted == RANDOM else wanted or None

    @property
    def bot_name(self) -> str:
        """The bot's name in the engine, such as "normal:diver"."""
        return ":".join(filter(None, (self.cleaned_data["bot"], self.cleaned_data["rival"])))

    def start(self, player: User) -> Match:
        return service.start_bot_match(
            player=player,
            bot=self.bot_name,
            game_format=self.cleaned_data["format"],
            spells=self.cleaned_data["spells"],
            champion=self.loadout.champion,
            bot_champion=self.draw_bot_champion(),
            patch=self.patch,
            **self.gear,
        )


class RoomForm(forms.Form):
    listed = forms.BooleanField(required=False)
    offers_rated = forms.BooleanField(required=False)
    asks_host = forms.BooleanField(required=False)

    def __init__(self, patch: Patch, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        formats = list(story.format_names(get_language(), patch).items())
        each_turn = gettext("%(seconds)d s each turn")
        clocks = [(seconds, each_turn % {"seconds": seconds}) for seconds in TURN_SECONDS_OFFERED]
        self.fields["format"] = forms.ChoiceField(choices=formats)
        self.fields["turn_seconds"] = forms.TypedChoiceField(choices=clocks, coerce=int)
        lengths = zip(BEST_OF_OFFERED, (gettext("One match"), gettext("Best of three")), strict=True)
        self.fields["best_of"] = forms.TypedChoiceField(choices=list(lengths), coerce=int, required=False)


class Option:
    """Django would take a label that is a tuple for a group of options."""

    def __init__(self, tip: story.Tip) -> None:
        self.name, self.text = tip.name, tip.text
