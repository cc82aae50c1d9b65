"""Django renders a template for each box and each option, which is too slow for pages with hundreds."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString


class Checkbox(forms.CheckboxInput):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:  # noqa: ANN401
        own = {"type": "checkbox", "name": name, "checked": self.check_test(value)}
        return _input({**own, **self.attrs, **(attrs or {})})


def text_box(name: str, text: str, attrs: Mapping[str, Any]) -> SafeString:
    own = {"value": text or None, "autocomplete": "off"}
    return _input({"type": "text", "name": name, **own, **attrs})


def drop_down(name: str, chosen: str, choices: Iterable[Any], attrs: Mapping[str, Any]) -> SafeString:
    options = format_html_join(
        "",
        '<option value="{}"{}>{}</option>',
        ((value, " selected" if value == chosen else "", label) for value, label in choices),
    )
    return format_html('<select name="{}"{}>{}</select>', name, _attributes(attrs), options)


def _input(attrs: Mapping[str, Any]) -> SafeString:
    return SafeString(f"<input{_attributes(attrs)}>")


def _attributes(attrs: Mapping[str, Any]) -> SafeString:
    """A faster `flatatt`. It does not escape the names, which never come from users."""
    written = [
        f" {name}" if value is True else f' {name}="{escape(str(value))}"'
        for name, value in attrs.items()
        if value is not None and value is not False
    ]
    return SafeString("".join(written))
