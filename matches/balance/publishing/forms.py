from dataclasses import fields
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from matches.balance.publishing.service import Notes
from matches.core.releases import Release

LONGEST_NOTE = 4000


class NotesForm(forms.Form):
    """`over` is the live patch that the page compared with."""

    over = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.fields |= forms.fields_for_model(
            Release, [each.name for each in fields(Notes)], formfield_callback=_note_field
        )

    @property
    def notes(self) -> Notes:
        return Notes(**{each.name: self.cleaned_data[each.name] for each in fields(Notes)})


class PublishForm(NotesForm):
    seen = forms.CharField(widget=forms.HiddenInput)


class RollBackForm(NotesForm):
    draft = forms.ChoiceField(
        label=_("The draft"),
        widget=forms.RadioSelect,
        initial="follow",
        choices=[
            ("follow", _("Roll the draft back too, keeping any unpublished edits on top.")),
            ("stay", _("Leave the draft as it is. Publishing it later brings the withdrawn changes back.")),
        ],
    )


def _note_field(column: Any, **_options: Any) -> forms.Field:  # noqa: ANN401
    widget = forms.Textarea({"rows": 3})
    return forms.CharField(label=column.verbose_name, required=False, max_length=LONGEST_NOTE, widget=widget)
