"""The address of a list of matches: its filters, its order and its page."""

from datetime import date
from functools import lru_cache
from typing import Any, get_args

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Exists, F, OuterRef, Q
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

import engine
from engine.model import Reason
from matches import story
from matches.core.models import Match, Patch
from matches.core.patches import current_patch, pinned
from matches.history.names import NameOwners, owners_of_name
from matches.history.paging import Key

Choices = list[tuple[str, str]]

BY_LENGTH = frozenset({"longest", "shortest"})
_REASONS = (*get_args(Reason), "surrender", "timeout")
_NO_SUCH_PAGE = _("This link to a page of the list is not valid.")
_BAD_DATE = _("Enter a date between 2000 and 2999, as in 2026-03-01.")


class Select(forms.ChoiceField):
    default_error_messages = {"invalid_choice": _("Choose one of the listed values.")}


class Day(forms.DateField):
    default_error_messages = {"invalid": _BAD_DATE}
    # The calendar's own ends overflow when they are moved to UTC.
    default_validators = [
        MinValueValidator(date(2000, 1, 1), _BAD_DATE),
        MaxValueValidator(date(2999, 12, 31), _BAD_DATE),
    ]
    widget = forms.DateInput(attrs={"type": "date"})


class Cursor(forms.RegexField):
    default_error_messages = {"invalid": _NO_SUCH_PAGE}
    widget = forms.HiddenInput

    def __init__(self) -> None:
        super().__init__(r"\A([0-9]{1,9}-)?[0-9]{1,18}\Z", required=False)

    def clean(self, value: object) -> Key:
        return tuple(int(part) for part in super().clean(value).split("-") if part)


class PageForm(forms.Form):
    after = Cursor()
    before = Cursor()

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        columns = 2 if data.get("sort") in BY_LENGTH else 1
        cursors = [key for name in ("after", "before") if (key := data.get(name))]
        if [len(key) for key in cursors] not in ([], [columns]):
            self.add_error("after", _NO_SUCH_PAGE)
        return data


class FilterForm(PageForm):
    """In one's `own` history, `player` is the opponent. Elsewhere, results are from that player's side."""

    player = forms.CharField(
        label=_("Player"),
        required=False,
        widget=forms.TextInput(attrs={"placeholder": _("Nickname"), "autocapitalize": "none"}),
    )
    result = Select(label=_("Result"), required=False)
    ended = Select(label=_("How it ended"), required=False)
    against = Select(label=_("Bot or person"), required=False)
    format = Select(label=_("Format"), required=False)
    champion = Select(label=_("Champion"), required=False)
    versus = Select(label=_("Opposing champion"), required=False)
    patch = Select(label=_("Patch"), required=False)
    sort = Select(
        label=_("Order"),
        required=False,
        choices=[
            ("newest", _("Newest first")),
            ("oldest", _("Oldest first")),
            ("longest", _("Longest first")),
            ("shortest", _("Shortest first")),
        ],
    )
    since = Day(label=_("From (Korean time)"), required=False)
    until = Day(label=_("To (Korean time)"), required=False)

    def __init__(self, data: QueryDict, *, own: bool) -> None:
        super().__init__(data)
        self.own = own
        if own:
            self.fields["player"].label = gettext("Opponent")
        for name, choices in _choices(own=own).items():
            field = self.fields[name]
            assert isinstance(field, Select)
            field.choices = [("", gettext("Any")), *choices]

    @property
    def applied(self) -> list[tuple[str, str]]:
        """The label and value, in words, of each field that is set."""
        return [
            (str(field.label), str(dict(getattr(field.field, "choices", ())).get(field.data, field.data)))
            for field in self.visible_fields()
            if field.data and not field.errors and (field.name, field.data) != ("sort", "newest")
        ]

    def clean_player(self) -> NameOwners | None:
        if not (nickname := self.cleaned_data["player"]):
            return None
        if owners := owners_of_name(nickname):
            return owners
        raise ValidationError(gettext("No player or bot has that name."))

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if data.get("since") and data.get("until") and data["since"] > data["until"]:
            self.add_error("until", gettext("The last day is before the first."))
        if data.get("result") in {"win", "loss"} and not (self.own or self["player"].data):
            self.add_error("result", gettext("Name a player to see their wins or losses."))
        return data


def _choices(*, own: bool) -> dict[str, Choices]:
    language, patch, patches = get_language(), current_patch(), _patches()
    results = [("win", gettext("Win")), ("loss", gettext("Loss")), ("draw", gettext("Draw"))]
    if own:
        results += [("aborted", gettext("Called off")), ("playing", gettext("In play"))]
    # Earlier matches may have a champion that the live patch lacks.
    champions = [(each, story.champion_name(language, each)) for each in engine.shipped_patch().champions]
    return {
        "result": results,
        "ended": [(each, story.reason_name(language, each)) for each in _REASONS],
        "against": [("person", gettext("Against people")), ("bot", gettext("Against bots"))],
        "format": _formats(language, patch, patches),
        "champion": champions,
        "versus": champions,
        "patch": patches,
    }


def _formats(language: str, live: engine.Patch, stored: Choices) -> Choices:
    """List the live patch's formats, and then those that only earlier matches have."""
    names = story.format_names(language, live)
    for digest, _label in stored:
        for each, name in _stored_formats(language, digest):
            names.setdefault(each, name)
    return list(names.items())


@lru_cache(maxsize=4096)
def _stored_formats(language: str, digest: str) -> Choices:
    try:
        patch = pinned(digest)
    except engine.BalanceError:
        return []
    return list(story.format_names(language, patch).items())


def _patches() -> Choices:
    """A rollback gives the same data a second number, and data from before the baseline has none."""
    # A draft that was previewed or simulated is stored too.
    known = Patch.objects.filter(
        Q(releases__isnull=False) | Exists(Match.objects.filter(patch=OuterRef("pk")))
    )
    newest_first = known.order_by(F("releases__number").desc(nulls_last=True), "-created_at")
    names: dict[str, list[str]] = {}
    for digest, since, number in newest_first.values_list("digest", "created_at", "releases__number"):
        name = gettext("Patch %(number)s") % {"number": number} if number else str(timezone.localdate(since))
        names.setdefault(digest, []).append(name)
    return [(digest, " = ".join(each)) for digest, each in names.items()]
