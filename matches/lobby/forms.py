from typing import Any

from django import forms
from django.utils.translation import get_language, gettext

from engine import Patch
from engine.model import playable_format
from matches import story
from matches.forms import Option


class QueueForm(forms.Form):
    def __init__(self, patch: Patch, *args: Any, is_member: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.is_member = is_member
        formats = [
            (name, Option(story.format_words(get_language(), patch, name))) for name in patch.balance.formats
        ]
        self.fields["format"] = forms.ChoiceField(choices=formats, widget=forms.RadioSelect)
        self.fields["mode"] = forms.ChoiceField(choices=[(mode, mode) for mode in ("casual", "rated")])
        self.initial["format"] = playable_format(patch.balance, self.initial.get("format"))

    def clean_mode(self) -> str:
        mode: str = self.cleaned_data["mode"]
        if mode == "rated" and not self.is_member:
            raise forms.ValidationError(gettext("Rated matches need an account."))
        return mode
