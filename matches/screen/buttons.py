"""One choice as a button: its words, and the figures of its forecast."""

# Positional arguments make the cheapest cache keys.

import sys
from functools import lru_cache
from html import escape
from typing import Literal, NamedTuple

from django.utils import translation
from django.utils.safestring import SafeString

from engine import Forecast, Patch
from engine.model.buffs import CONTROLS
from engine.model.choices import Choice
from matches import story
from matches.screen.fragments import around_blanks, blank, render_cached, stamp
from matches.screen.layout import host_of, toggle_of

Kind = Literal["host", "toggled", "variant", "forced"]


class Setting(NamedTuple):
    """All that a button's words depend on, besides its choice."""

    language: str
    patch: Patch
    champion: str
    resource: str
    in_bush: bool
    channel: int


def button(
    setting: Setting, foe: str | None, forecast: Forecast, choice: Choice, kind: Kind, shift_key: str
) -> str:
    """Without a `foe`, it does not say what the choice beats. Its parts recur more often than the whole."""
    language, is_variant = setting.language, kind == "variant"
    start, middle, end = _shell(setting, choice, kind, shift_key)
    title, matchup = (
        _matchup(language, foe, forecast.beats, forecast.loses_to, is_variant) if foe else ("", "")
    )
    figures = _figures(
        language,
        setting.resource,
        0 if is_variant and choice.aimed else round(forecast.cost),
        round(forecast.damage),
        round(forecast.burn),
        round(forecast.aggro),
        forecast.last_hits,
        forecast.under_tower,
        forecast.inflicts,
        forecast.can_kill,
        choice.swings,
    )
    return f"{start}{title}{middle}{figures} {matchup}{end}"


@lru_cache(maxsize=2048)
def _shell(setting: Setting, choice: Choice, kind: Kind, shift_key: str) -> list[str]:
    """The button around its title and its figures."""
    language, patch, champion, _, in_bush, channel = setting
    host = choice.id if kind in {"host", "forced"} else host_of(choice)
    words = story.choice_words(language, champion, host, in_bush=in_bush, channel=channel, patch=patch)
    html = stamp(
        language,
        "parts/menu.html#variant" if kind == "variant" else "parts/menu.html#choice",
        id=choice.id,
        name=words.name,
        sentence=words.sentence,
        added=host != choice.id and _addition(setting, choice),
        self_cast=kind == "toggled" and toggle_of(choice),
        shift_key=shift_key,
        title=blank("title"),
        figures=blank("figures"),
    )
    return around_blanks(html)


@lru_cache(maxsize=2048)
def _matchup(
    language: str, foe: str, beats: tuple[str, ...], loses_to: tuple[str, ...], is_variant: bool
) -> tuple[str, str]:
    """In full for the title, and in short. A variant has no room for what it beats."""
    words = story.matchup_words(language, foe, beats, loses_to)
    short = stamp(
        language, "parts/menu.html#matchup", beats=not is_variant and words.beats, loses_to=words.loses_to
    )
    return escape(words.full), sys.intern(short.strip())


def _addition(setting: Setting, choice: Choice) -> str:
    """What a pair adds to the choice whose cell it is in."""
    if not choice.move:
        with translation.override(setting.language):
            return translation.gettext("Kite")
    if choice.move.action.delivery:
        part = "ALL_IN" if choice.aimed else choice.move.action.id
        return story.choice_words(setting.language, setting.champion, part).name
    return story.action_name(setting.language, setting.champion, choice.move.action.id, setting.patch)


@lru_cache(maxsize=1024)
def _figures(
    language: str,
    resource: str,
    cost: int,
    damage: int,
    burn: int,
    aggro: int,
    last_hits: int,
    under_tower: str,
    inflicts: tuple[str, ...],
    can_kill: bool,
    at_best: bool,
) -> str:
    return stamp(
        language,
        "parts/menu.html#figures",
        cost=render_cached(language, "parts/menu.html#cost", cost=cost, resource=resource),
        damage=damage,
        burn=burn,
        aggro=aggro,
        last_hits=last_hits,
        under_tower=under_tower == "yes",
        tower_risk=under_tower == "maybe",
        inflicts=_inflicts(language, inflicts, burns=bool(burn)),
        can_kill=can_kill,
        at_best=at_best,
    ).strip()


@lru_cache(maxsize=256)
def _inflicts(language: str, tags: tuple[str, ...], *, burns: bool) -> SafeString:
    """Control first, and each icon once. Damage over time already has a flame."""
    by_icon = {
        tip.icon: (tip, tag in CONTROLS)
        for tag in sorted(tags, key=lambda tag: tag not in CONTROLS)
        if (tip := story.buff_tip(language, tag)) and not (burns and tip.icon == "ignite")
    }
    return render_cached(language, "parts/menu.html#inflicts", inflicts=tuple(by_icon.values()))
