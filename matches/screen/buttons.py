"""One choice as a button: its words, and the figures of its forecast."""

# Positional arguments make the cheapest cache keys.

import sys
from functools import lru_cache
from html import escape
from typing import Literal, NamedTuple

from django.utils import translation
from django.utils.safestring import SafeString
from msgspec import Struct

from engine import Forecast, Patch
from engine.model import CONTROLS, Choice, shown
from matches import story
from matches.screen.fragments import around_blanks, blank, fill_template, render_cached
from matches.screen.layout import host_of, toggle_of

Kind = Literal["host", "toggled", "variant", "forced"]


class ButtonContext(NamedTuple):
    """All that a button's words depend on, besides its choice."""

    language: str
    patch: Patch
    champion: str
    resource: str
    in_bush: bool
    channel: int


class Shell(Struct, frozen=True, gc=False):
    """A button without its forecast: the HTML before its title, before its figures, and after them."""

    start: str
    middle: str
    end: str
    language: str
    resource: str
    is_variant: bool
    shows_cost: bool
    at_best: bool


def button(shell: Shell, foe: str | None, forecast: Forecast) -> str:
    """Fill a button in from cached parts. Without a `foe`, it omits what the choice beats."""
    language = shell.language
    marks = harm = price = strengths = beats = weaknesses = loses_to = ""
    if forecast.last_hits or forecast.can_kill or forecast.under_tower != "no":
        marks = _marks(language, forecast.can_kill, forecast.under_tower, forecast.last_hits)
    if forecast.damage or forecast.burn or forecast.inflicts:
        harm = _harm(language, shown(forecast.damage), shell.at_best, shown(forecast.burn), forecast.inflicts)
    if (cost := shell.shows_cost and forecast.cost) or forecast.aggro:
        price = _price(language, shell.resource, shown(cost), shown(forecast.aggro))
    if foe and forecast.beats:
        strengths, beats = _matchup(language, foe, forecast.beats, ())
    if foe and forecast.loses_to:
        weaknesses, loses_to = _matchup(language, foe, (), forecast.loses_to)
    return (
        f"{shell.start}{strengths}{' ' if strengths and weaknesses else ''}{weaknesses}{shell.middle}"
        f"{marks}{harm}{price}{'' if shell.is_variant else beats}{loses_to}{shell.end}"
    )


@lru_cache(maxsize=2048)
def shell(context: ButtonContext, choice: Choice, kind: Kind, shift_key: str) -> Shell:
    language, patch, champion, resource, in_bush, channel = context
    host, is_variant = choice.id if kind in {"host", "forced"} else host_of(choice), kind == "variant"
    words = story.choice_words(language, champion, host, in_bush=in_bush, channel=channel, patch=patch)
    html = fill_template(
        language,
        "parts/menu.html#variant" if is_variant else "parts/menu.html#choice",
        id=choice.id,
        name=words.name,
        sentence=words.sentence,
        added=host != choice.id and _addition(context, choice),
        self_cast=kind == "toggled" and toggle_of(choice),
        shift_key=shift_key,
        title=blank("title"),
        figures=blank("figures"),
    )
    start, middle, end = map(sys.intern, around_blanks(html))
    shows_cost = not (is_variant and choice.aimed)
    return Shell(start, middle, end, language, resource, is_variant, shows_cost, choice.swings)


@lru_cache(maxsize=4096)
def _matchup(language: str, foe: str, beats: tuple[str, ...], loses_to: tuple[str, ...]) -> tuple[str, str]:
    """Return the full text for the title, and the short HTML for the button."""
    words = story.matchup_words(language, foe, beats, loses_to)
    short = fill_template(language, "parts/menu.html#matchup", beats=words.beats, loses_to=words.loses_to)
    return escape(words.full), _spaced(short)


def _addition(context: ButtonContext, choice: Choice) -> str:
    """Name what a combined choice adds to the choice whose cell it shares."""
    if not choice.move:
        with translation.override(context.language):
            return translation.gettext("Kite")
    if choice.move.action.delivery:
        part = "ALL_IN" if choice.aimed else choice.move.action.id
        return story.choice_words(context.language, context.champion, part).name
    return story.action_name(context.language, context.champion, choice.move.action.id, context.patch)


@lru_cache(maxsize=256)
def _marks(language: str, can_kill: bool, under_tower: str, last_hits: int) -> str:
    html = fill_template(
        language,
        "parts/menu.html#marks",
        can_kill=can_kill,
        under_tower=under_tower == "yes",
        tower_risk=under_tower == "maybe",
        last_hits=last_hits,
    )
    return _spaced(html)


@lru_cache(maxsize=2048)
def _harm(language: str, damage: int, at_best: bool, burn: int, tags: tuple[str, ...]) -> str:
    inflicts = _inflicts(language, tags, burns=bool(burn))
    return _spaced(
        fill_template(
            language, "parts/menu.html#harm", damage=damage, at_best=at_best, burn=burn, inflicts=inflicts
        )
    )


@lru_cache(maxsize=1024)
def _price(language: str, resource: str, cost: int, aggro: int) -> str:
    paid = render_cached(language, "parts/menu.html#cost", cost=cost, resource=resource)
    return _spaced(fill_template(language, "parts/menu.html#price", aggro=aggro, cost=paid))


def _spaced(html: str) -> str:
    """Add a space, so that a screen reader does not run this figure into the next."""
    return sys.intern(f"{html.strip()} ")


@lru_cache(maxsize=256)
def _inflicts(language: str, tags: tuple[str, ...], *, burns: bool) -> SafeString:
    """Draw each effect's icon once, crowd control first. Damage over time already has a flame."""
    by_icon = {
        tip.icon: (tip, tag in CONTROLS)
        for tag in sorted(tags, key=lambda tag: tag not in CONTROLS)
        if (tip := story.buff_tip(language, tag)) and not (burns and tip.icon == "ignite")
    }
    return render_cached(language, "parts/menu.html#inflicts", inflicts=tuple(by_icon.values()))
