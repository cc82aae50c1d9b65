from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def icon(symbol: str) -> SafeString:
    return _sprite("icons", symbol)


@register.simple_tag
def champion_art(champion: str, symbol: str) -> SafeString:
    return _sprite(f"champions/{champion}", symbol)


@cache
def _sprite(file: str, symbol: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static(f"art/{file}.svg"), symbol
    )
