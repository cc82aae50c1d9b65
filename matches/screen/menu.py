"""A player's choices as buttons."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext
from msgspec.structs import replace

import engine
from engine import Forecast, Patch, Side, View
from engine.model.buffs import CONTROLS
from engine.model.choices import FORCED, Choice
from matches import story
from matches.screen.fragments import Parts, render, render_cached
from matches.screen.layout import (
    PLACES,
    Cell,
    Keys,
    host_of,
    lay_out,
    list_out,
    most_attacks,
    toggle_of,
    usual_key,
)
from matches.trial import Trial

NO_MENU: Parts = {f"group_{group}": SafeString(f'<div id="group-{group}" hidden></div>') for group in PLACES}
NO_MENU["toggles"] = SafeString('<div id="toggles"></div>')
NO_PANEL = SafeString('<div id="panel" hidden></div>')

_VACANT = '<li class="vacant" aria-hidden="true"></li>'
_ATTACKS_IN_THREE_ROWS = 6


class _Setting(NamedTuple):
    """All that a button's looks depend on, besides its choice and forecast."""

    language: str
    patch: Patch
    champion: str
    foe: str
    in_bush: bool
    channel: int

    @property
    def resource(self) -> str:
        return self.patch.balance.champions[self.champion].resource


def menu(language: str, view: View, side: Side, trial: Trial | None = None) -> Parts:
    team, enemy = view.teams(side)
    me, patch = team.champion, view.patch
    known, control = me.kit(patch).choices, me.stats(patch).control
    forecasts = {choice: _rounded(forecast) for choice, forecast in engine.forecast(view, side).items()}
    channel = patch.balance.recall.channel_turns - me.channel if me.channel else 0
    setting = _Setting(language, patch, me.id, enemy.champion.id, "BUSH_OUT" in forecasts, channel)
    offered = [known[choice] for choice in (trial.terms.offered(view) if trial else forecasts)]

    if control in FORCED:
        keys = Keys()
        buttons = [
            (keys.claim(usual_key(each, me.spells)), _button(setting, each, forecasts[each.id], "forced"))
            for each in offered
        ]
        panel = render("parts/menu.html#forced", control=control, buttons=buttons)
        return NO_MENU | {"panel": panel}

    if trial and trial.has_few_choices:
        listed = list_out(offered, me.spells)
        groups = {
            f"group_{name}": _group(setting, name, cells, forecasts)
            for name, cells in listed.items()
            if cells
        }
        return NO_MENU | groups | {"panel": NO_PANEL}

    layout = lay_out(offered, me.spells)
    costs = {toggle_of(choice): forecasts[choice.id].cost for choice in offered}
    toggles = tuple((action, key, costs[action]) for action, key in layout.toggle_keys.items())
    parts = {"toggles": _toggles(setting, toggles, silenced=control is not None), "panel": NO_PANEL}
    is_tall = most_attacks(known.values()) > _ATTACKS_IN_THREE_ROWS
    for group, places in PLACES.items():
        cells = [layout.placed.get(place) for place in places] if places else layout.attacks
        parts[f"group_{group}"] = _group(setting, group, cells, forecasts, tall=is_tall and not places)
    return parts


def _group(
    setting: _Setting,
    group: str,
    cells: Sequence[Cell | None],
    forecasts: dict[str, Forecast],
    *,
    tall: bool = False,
) -> SafeString:
    html = "".join(_cell(setting, cell, forecasts) if cell else _VACANT for cell in cells)
    frame = render_cached(setting.language, "parts/menu.html#group", group=group, tall=tall)
    return SafeString(frame.replace("<ul>", f"<ul>{html}"))


def _cell(setting: _Setting, cell: Cell, forecasts: dict[str, Forecast]) -> str:
    buttons = [
        _button(setting, cell.choice, forecasts[cell.choice.id], "host"),
        *(_button(setting, each, forecasts[each.id], "toggled") for each in cell.toggled),
        *(_button(setting, each, forecasts[each.id], "variant", key) for each, key in cell.variants),
    ]
    return f'<li data-key="{cell.key}">{"".join(buttons)}</li>'


def _rounded(forecast: Forecast) -> Forecast:
    figures = {name: round(getattr(forecast, name)) for name in ("cost", "damage", "burn", "aggro")}
    return replace(forecast, **figures)


@lru_cache(maxsize=8192)
def _button(
    setting: _Setting,
    choice: Choice,
    forecast: Forecast,
    kind: Literal["host", "toggled", "variant", "forced"],
    shift_key: str = "",
) -> SafeString:
    language, patch, champion, foe, in_bush, channel = setting
    is_forced = kind == "forced"
    host = choice.id if is_forced or kind == "host" else host_of(choice)
    words = story.choice_words(language, champion, host, in_bush=in_bush, channel=channel, patch=patch)
    return render(
        "parts/menu.html#variant" if kind == "variant" else "parts/menu.html#choice",
        id=choice.id,
        words=words,
        added=None if host == choice.id else _addition(setting, choice),
        self_cast=toggle_of(choice) if kind == "toggled" else None,
        shift_key=shift_key,
        forecast=forecast,
        own_cost=not choice.aimed and forecast.cost,
        resource=setting.resource,
        inflicts=_inflicts(language, forecast),
        at_best=choice.swings,
        matchup=None if is_forced else story.matchup_words(language, foe, forecast),
    )


def _inflicts(language: str, forecast: Forecast) -> list[tuple[story.Tip, bool]]:
    """Control first, and each icon once. Damage over time already has a flame."""
    by_icon = {
        tip.icon: (tip, tag in CONTROLS)
        for tag in sorted(forecast.inflicts, key=lambda tag: tag not in CONTROLS)
        if (tip := story.buff_tip(language, tag)) and not (forecast.burn and tip.icon == "ignite")
    }
    return list(by_icon.values())


def _addition(setting: _Setting, choice: Choice) -> str:
    """What a pair adds to the choice whose cell it is in."""
    if not choice.move:
        return gettext("Kite")
    if choice.move.action.delivery:
        part = "ALL_IN" if choice.aimed else choice.move.action.id
        return story.choice_words(setting.language, setting.champion, part).name
    return story.action_name(setting.language, setting.champion, choice.move.action.id, setting.patch)


@lru_cache(maxsize=256)
def _toggles(setting: _Setting, actions: tuple[tuple[str, str, float], ...], *, silenced: bool) -> SafeString:
    named = [
        (action, story.action_name(setting.language, setting.champion, action, setting.patch), key, cost)
        for action, key, cost in actions
    ]
    return render("parts/menu.html#toggles", actions=named, resource=setting.resource, silenced=silenced)
