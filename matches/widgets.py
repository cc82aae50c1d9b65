"""Django renders a template for each box and each option, which is too slow for pages with hundreds."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

from django.forms.renderers import DjangoTemplates
from django.http import HttpRequest
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

_INPUTS = {
    f"django/forms/widgets/{kind}.html"
    for kind in ("input", "text", "number", "email", "password", "hidden", "checkbox", "date")
}
_INPUT_OPTIONS = {f"django/forms/widgets/{kind}_option.html" for kind in ("radio", "checkbox")}
_SELECT, _SEVERAL = "django/forms/widgets/select.html", "django/forms/widgets/multiwidget.html"


class Renderer(DjangoTemplates):
    """Writes the plainest of Django's widgets as their templates would, and renders the others."""

    def render(self, template_name: str, context: dict[str, Any], request: HttpRequest | None = None) -> str:
        widget = context.get("widget", {})
        if template_name in _INPUTS or (template_name in _INPUT_OPTIONS and not widget.get("wrap_label")):
            own = {"type": widget["type"], "name": widget["name"]}
            value = None if widget["value"] is None else str(widget["value"])
            return _input(own | {"value": value} | widget["attrs"])
        if template_name == _SELECT and not any(group for group, *_rest in widget["optgroups"]):
            options = (
                _option(each["value"], each["label"], each["attrs"])
                for _group, members, _index in widget["optgroups"]
                for each in members
            )
            return _select(widget["name"], options, widget["attrs"])
        if template_name == _SEVERAL:
            parts = (self.render(each["template_name"], {"widget": each}) for each in widget["subwidgets"])
            return SafeString("".join(parts))
        return super().render(template_name, context, request)


def text_box(name: str, text: str, attrs: Mapping[str, Any]) -> SafeString:
    own = {"value": text or None, "autocomplete": "off"}
    return _input({"type": "text", "name": name, **own, **attrs})


def drop_down(name: str, chosen: str, choices: Iterable[Any], attrs: Mapping[str, Any]) -> SafeString:
    options = (_option(value, label, {"selected": value == chosen}) for value, label in choices)
    return _select(name, options, attrs)


def _select(name: str, options: Iterable[str], attrs: Mapping[str, Any]) -> SafeString:
    return SafeString(f"<select{_attributes({'name': name, **attrs})}>{''.join(options)}</select>")


def _option(value: object, label: object, attrs: Mapping[str, Any]) -> str:
    text = escape(label) if type(label) is str else conditional_escape(label)  # type: ignore[arg-type]
    return f'<option value="{escape(str(value))}"{_attributes(attrs)}>{text}</option>'


def _input(attrs: Mapping[str, Any]) -> SafeString:
    return SafeString(f"<input{_attributes(attrs)}>")


def _attributes(attrs: Mapping[str, Any]) -> str:
    """A faster `flatatt`. It does not escape the names, which never come from users."""
    written = [
        f" {name}" if value is True else f' {name}="{escape(str(value))}"'
        for name, value in attrs.items()
        if value is not None and value is not False
    ]
    return "".join(written)
