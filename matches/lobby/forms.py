from typing import Any

from django import forms
from django.utils.translation import get_language, gettext

from engine import Patch
from matches import story
from matches.forms import Option
from matches.service.seats import offered_format


class QueueForm(forms.Form):
    def __init__(self, patch: Patch, *args: Any, is_member: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.is_member = is_member
        names = story.format_names(language := get_language(), patch)
        formats = [(name, Option(story.format_words(language, patch, name))) for name in names]
        self.fields["format"] = forms.ChoiceField(choices=formats, widget=forms.RadioSelect)
        self.fields["mode"] = forms.ChoiceField(choices=[(mode, mode) for mode in ("casual", "rated")])
        self.initial["format"] = offered_format(patch.balance, self.initial.get("format"))

    def clean_mode(self) -> str:
        mode: str = self.cleaned_data["mode"]
        if mode == "rated" and not self.is_member:
            raise forms.ValidationError(gettext("Rated matches need an account."))
        return mode
