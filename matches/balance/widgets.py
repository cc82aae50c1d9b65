"""Django renders a template for each box and each option, which is too slow for pages with hundreds."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString


def text_box(name: str, text: str, attrs: Mapping[str, Any]) -> SafeString:
    own = {"value": text or None, "autocomplete": "off"}
    return format_html('<input type="text" name="{}"{}>', name, flatatt({**own, **attrs}))


def drop_down(name: str, chosen: str, choices: Iterable[Any], attrs: Mapping[str, Any]) -> SafeString:
    options = format_html_join(
        "",
        '<option value="{}"{}>{}</option>',
        ((value, " selected" if value == chosen else "", label) for value, label in choices),
    )
    return format_html('<select name="{}"{}>{}</select>', name, flatatt(dict(attrs)), options)
