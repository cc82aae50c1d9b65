import pytest
from django import forms
from django.forms.renderers import DjangoTemplates
from django.test.html import parse_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy

from matches.widgets import Renderer

ODD = "<b>\"가\" & 'x'</b>"
CHOICES = [("", "—"), (ODD, ODD), (1000, gettext_lazy("Win")), ("safe", SafeString("a&amp;b"))]


class Pair(forms.MultiWidget):
    def decompress(self, value):
        return [value, value]


@pytest.mark.parametrize(
    "widget",
    [
        forms.TextInput(),
        forms.NumberInput(),
        forms.EmailInput(),
        forms.PasswordInput(),
        forms.HiddenInput(),
        forms.DateInput(),
        forms.CheckboxInput(),
        forms.Select(choices=CHOICES),
        forms.Select(choices=[("group", CHOICES)]),
        forms.SelectMultiple(choices=CHOICES),
        Pair([forms.Select(choices=CHOICES), forms.Textarea()]),
    ],
    ids=lambda widget: type(widget).__name__,
)
def test_a_widget_is_written_as_django_renders_it(widget):
    attrs = {"id": "id_x", "title": ODD, "required": True, "disabled": False, "maxlength": 1000}
    for value in (None, "", ODD, 1000, True):
        ours, theirs = (widget.render("x", value, attrs, each) for each in (Renderer(), DjangoTemplates()))
        assert parse_html(ours) == parse_html(theirs)


@pytest.mark.parametrize("widget", [forms.RadioSelect, forms.CheckboxSelectMultiple])
def test_an_option_is_written_as_django_renders_it(widget):
    class Picks(forms.Form):
        pick = forms.ChoiceField(choices=CHOICES, widget=widget, initial=ODD)

    ours, theirs = (
        [parse_html(text) for option in Picks(renderer=each)["pick"] for text in (option.tag(), str(option))]
        for each in (Renderer(), DjangoTemplates())
    )
    assert ours == theirs
