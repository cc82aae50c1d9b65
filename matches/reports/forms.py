from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from matches.reports import sanctions
from matches.reports.models import NOTE_LENGTH, Reason, Report, Sanction

_REASONS = {
    Report.Kind.NAME: (Reason.ABUSE, Reason.HATE, Reason.IMPERSONATION, Reason.SPAM),
    Report.Kind.MESSAGE: (Reason.ABUSE, Reason.HATE, Reason.SPAM, Reason.IMPERSONATION),
    Report.Kind.TITLE: (Reason.ABUSE, Reason.HATE, Reason.IMPERSONATION, Reason.SPAM),
    Report.Kind.MATCH: (Reason.STALLING, Reason.CHEATING, Reason.ABUSE),
}
_HOURS = {
    "1": _("1 hour"),
    "24": _("1 day"),
    "168": _("7 days"),
    "720": _("30 days"),
    "good": _("For good"),
}


class NoteField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        widget = forms.Textarea({"rows": 2})
        super().__init__(max_length=NOTE_LENGTH, required=False, widget=widget, **options)

    def to_python(self, value: object) -> str:
        """A browser counts a line break as one character, and sends two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ReportForm(forms.Form):
    reason = forms.ChoiceField(widget=forms.RadioSelect, error_messages={"required": _("Pick a reason.")})
    note = NoteField(label=_("What happened? (optional)"))
    block = forms.BooleanField(label=_("Block this player too"), required=False)

    def __init__(self, kind: Report.Kind, **options: Any) -> None:
        super().__init__(**options)
        reasons = [(each.value, each.label) for each in (*_REASONS[kind], Reason.OTHER)]
        self.fields["reason"].choices = reasons  # type: ignore[attr-defined]


class SanctionForm(forms.Form):
    kind = forms.ChoiceField(label=_("sanction"), choices=Sanction.Kind.choices, widget=forms.RadioSelect)
    hours = forms.ChoiceField(
        label=_("For how long"),
        choices=list(_HOURS.items()),
        initial="24",
        help_text=_("A forced rename lasts until the player picks another name."),
    )
    reason = forms.ChoiceField(label=_("reason"), choices=Reason.choices)
    note = NoteField(label=_("note to the player"), help_text=_("They read the reason and this note."))

    def impose(self, player_id: int, by: User, report: Report | None = None) -> Sanction:
        kind, hours, reason, note = (self.cleaned_data[name] for name in ("kind", "hours", "reason", "note"))
        length = timedelta(hours=int(hours)) if hours.isdigit() else None
        return sanctions.impose(
            player_id, kind, by=by, length=length, reason=reason, note=note, report=report
        )
