"""A player's choices as buttons."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString

import engine
from engine import Forecast, Patch, Side, View
from engine.model.buffs import Control
from engine.model.choices import FORCED, Choice
from engine.model.patch import kit as kit_of
from matches import story
from matches.screen.buttons import Kind, Setting, button
from matches.screen.fragments import joined, render_cached, stamp
from matches.screen.layout import (
    PLACES,
    Cell,
    Keys,
    lay_out,
    list_out,
    most_attacks,
    toggle_of,
    usual_key,
)
from matches.screen.pieces import Parts, Piece
from matches.trial import Trial

NO_MENU: Parts = {f"group_{group}": SafeString(f'<div id="group-{group}" hidden></div>') for group in PLACES}
NO_MENU["toggles"] = SafeString('<div id="toggles"></div>')
NO_PANEL = SafeString('<div id="panel" hidden></div>')

_ATTACKS_IN_THREE_ROWS = 6


class _Spot(NamedTuple):
    """A cell where it stands in its group. `buttons` has the kind and the Shift key of each of `choices`."""

    id: str
    key: str
    choices: tuple[str, ...]
    buttons: tuple[tuple[Choice, Kind, str], ...]


class _Plan(NamedTuple):
    """A menu without its figures. A toggle has its action, its key and a choice that tells its cost."""

    groups: tuple[tuple[str, tuple[_Spot, ...]], ...]
    toggles: tuple[tuple[str, str, str], ...] = ()
    is_tall: bool = False


def menu(language: str, view: View, side: Side, trial: Trial | None = None) -> Parts:
    team, enemy = view.teams(side)
    me, foe, patch = team.champion, enemy.champion.id, view.patch
    kit, control, forecasts = me.kit(patch), me.stats(patch).control, engine.forecast(view, side)
    channel = patch.balance.recall.channel_turns - me.channel if me.channel else 0
    resource = patch.balance.champions[me.id].resource
    setting = Setting(language, patch, me.id, resource, "BUSH_OUT" in forecasts, channel)
    offered = tuple(map(kit.choices.__getitem__, trial.terms.offered(view) if trial else forecasts))

    if control in FORCED:
        return NO_MENU | {"panel": _forced(setting, control, offered, me.spells, forecasts)}

    parts = NO_MENU | {"panel": NO_PANEL}
    if trial and trial.has_few_choices:
        listed = list_out(offered, me.spells)
        plan = _Plan(tuple((group, _spots(group, cells)) for group, cells in listed.items() if cells))
    else:
        plan = _plan(offered, me.spells, _is_tall(patch, me.id, me.spells, me.items))
        toggles = tuple([(action, key, round(forecasts[each].cost)) for action, key, each in plan.toggles])
        parts["toggles"] = _toggles(language, patch, me.id, toggles, silenced=control is not None)
    forecast_of = forecasts.__getitem__
    for group, spots in plan.groups:
        cells = [Piece(_cell, (setting, foe, spot, *map(forecast_of, spot.choices))) for spot in spots]
        parts[f"group_{group}"] = Piece(
            _group, (language, group, plan.is_tall and group == "attack"), tuple(cells)
        )
    return parts


@lru_cache(maxsize=256)
def _is_tall(patch: Patch, champion: str, spells: tuple[str, ...], items: tuple[str, ...]) -> bool:
    return most_attacks(kit_of(patch, champion, spells, items).choices.values()) > _ATTACKS_IN_THREE_ROWS


@lru_cache(maxsize=2048)
def _plan(offered: tuple[Choice, ...], spells: tuple[str, ...], is_tall: bool) -> _Plan:
    layout = lay_out(offered, spells)
    groups = tuple(
        (group, _spots(group, [layout.placed.get(place) for place in places] if places else layout.attacks))
        for group, places in PLACES.items()
    )
    priced_by = {toggle_of(choice): choice.id for choice in offered}
    toggles = tuple((action, key, priced_by[action]) for action, key in layout.toggle_keys.items())
    return _Plan(groups, toggles, is_tall)


def _spots(group: str, cells: Sequence[Cell | None]) -> tuple[_Spot, ...]:
    return tuple(
        _spot(group, number, cell.key, cell.choice, tuple(cell.toggled), tuple(cell.variants))
        if cell
        else _spot(group, number)
        for number, cell in enumerate(cells)
    )


@lru_cache(maxsize=2048)
def _spot(
    group: str,
    number: int,
    key: str = "",
    host: Choice | None = None,
    toggled: tuple[Choice, ...] = (),
    variants: tuple[tuple[Choice, str], ...] = (),
) -> _Spot:
    """Cached so that plans share their cells."""
    buttons: list[tuple[Choice, Kind, str]] = [(host, "host", "")] if host else []
    buttons += [(each, "toggled", "") for each in toggled]
    buttons += [(each, "variant", shift_key) for each, shift_key in variants]
    return _Spot(f"cell-{group}-{number}", key, tuple(each.id for each, _, _ in buttons), tuple(buttons))


def _group(language: str, group: str, tall: bool, *cells: str) -> SafeString:
    return stamp(language, "parts/menu.html#group", (("group", group),), tall=tall, cells=joined(cells))


def _cell(setting: Setting, foe: str, spot: _Spot, *forecasts: Forecast) -> SafeString:
    if not forecasts:
        return SafeString(f'<li id="{spot.id}" class="vacant" aria-hidden="true"></li>')
    buttons = [
        button(setting, foe, forecast, *each) for each, forecast in zip(spot.buttons, forecasts, strict=True)
    ]
    return SafeString(f'<li id="{spot.id}" data-key="{spot.key}">{"".join(buttons)}</li>')


def _forced(
    setting: Setting,
    control: Control | None,
    offered: tuple[Choice, ...],
    spells: tuple[str, ...],
    forecasts: dict[str, Forecast],
) -> SafeString:
    keys = Keys()
    buttons = tuple(
        (
            keys.claim(usual_key(each, spells)),
            SafeString(button(setting, None, forecasts[each.id], each, "forced", "")),
        )
        for each in offered
    )
    return render_cached(setting.language, "parts/menu.html#forced", control=control, buttons=buttons)


@lru_cache(maxsize=256)
def _toggles(
    language: str, patch: Patch, champion: str, actions: tuple[tuple[str, str, int], ...], *, silenced: bool
) -> SafeString:
    named = tuple(
        (action, story.action_name(language, champion, action, patch), key, cost)
        for action, key, cost in actions
    )
    resource = patch.balance.champions[champion].resource
    return render_cached(
        language, "parts/menu.html#toggles", actions=named, resource=resource, silenced=silenced
    )
