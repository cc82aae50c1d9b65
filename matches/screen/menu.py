"""A player's choices as buttons."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString

import engine
from engine import Forecast, Patch, Side, View
from engine.model import FORCED, Choice, Control, shown
from engine.model import kit as kit_of
from matches import story
from matches.core.stage_state import StageState
from matches.screen.buttons import ButtonContext, Shell, button, shell
from matches.screen.fragments import fill_template, joined, render_cached
from matches.screen.layout import (
    PLACES,
    Cell,
    Keys,
    Layout,
    attack_places,
    in_places,
    lay_out,
    list_out,
    toggle_of,
    usual_key,
)
from matches.screen.pieces import Parts, Piece

NO_MENU: Parts = {f"group_{group}": SafeString(f'<div id="group-{group}" hidden></div>') for group in PLACES}
NO_MENU["toggles"] = SafeString('<div id="toggles"></div>')
NO_PANEL = SafeString('<div id="panel" hidden></div>')

_POSITIONS = frozenset(motion for motions in PLACES["position"].values() for motion in motions)


class _Spot(NamedTuple):
    """A cell where it stands in its group: its opening tag, and a shell for each of its choices."""

    tag: str
    choices: tuple[str, ...]
    shells: tuple[Shell, ...]


_Group = tuple[str, tuple[_Spot, ...]]


class _Plan(NamedTuple):
    """A menu without its figures. A toggle has its action, its key and a choice that tells its cost."""

    groups: tuple[_Group, ...]
    toggles: tuple[tuple[str, str, str], ...]


def menu(language: str, view: View, side: Side, stage_state: StageState | None = None) -> Parts:
    team, enemy = view.teams(side)
    me, foe, patch = team.champion, enemy.champion.id, view.patch
    kit, control, forecasts = me.kit(patch), me.stats(patch).control, engine.forecast(view, side)
    channel = patch.balance.recall.channel_turns - me.channel if me.channel else 0
    resource = patch.balance.champions[me.id].resource
    context = ButtonContext(language, patch, me.id, resource, "BUSH_OUT" in forecasts, channel)
    offered = tuple(
        map(kit.choices.__getitem__, stage_state.terms.offered(view) if stage_state else forecasts)
    )

    if control in FORCED:
        return NO_MENU | {"panel": _forced(context, control, offered, me.spells, forecasts)}

    parts = NO_MENU | {"panel": NO_PANEL}
    if stage_state and stage_state.has_few_choices:
        listed = list_out(offered, me.spells).items()
        groups = tuple((group, _spots(context, group, cells)) for group, cells in listed if cells)
    else:
        # The halves are planned apart, since each recurs more often than the whole. They share no key.
        others = tuple([each for each in offered if each.id not in _POSITIONS])
        plan = _plan(context, others, me.spells, me.items, me.form)
        position = _position(context, tuple([each for each in offered if each.id in _POSITIONS]))
        groups = (*plan.groups, position)
        toggles = tuple([(action, key, shown(forecasts[each].cost)) for action, key, each in plan.toggles])
        parts["toggles"] = _toggles(language, patch, me.id, toggles, silenced=control is not None)
    forecast_of = forecasts.__getitem__
    for group, spots in groups:
        cells = [Piece(_cell, (spot, foe, *map(forecast_of, spot.choices))) for spot in spots]
        parts[f"group_{group}"] = Piece(_group, (language, group), tuple(cells))
    return parts


@lru_cache(maxsize=256)
def _attack_places(
    patch: Patch, champion: str, spells: tuple[str, ...], items: tuple[str, ...], form: str
) -> tuple[Choice, ...]:
    return attack_places(kit_of(patch, champion, spells, items, form).choices.values())


@lru_cache(maxsize=2048)
def _plan(
    context: ButtonContext,
    offered: tuple[Choice, ...],
    spells: tuple[str, ...],
    items: tuple[str, ...],
    form: str,
) -> _Plan:
    layout = lay_out(offered, spells)
    attacks = in_places(layout.attacks, _attack_places(context.patch, context.champion, spells, items, form))
    groups = (
        _filled(context, "farm", layout),
        ("attack", _spots(context, "attack", attacks)),
        _filled(context, "evade", layout),
    )
    priced_by = {toggle_of(choice): choice.id for choice in offered}
    toggles = [(action, key, priced_by[action]) for action, key in layout.toggle_keys.items()]
    return _Plan(groups, tuple(toggles))


@lru_cache(maxsize=512)
def _position(context: ButtonContext, offered: tuple[Choice, ...]) -> _Group:
    return _filled(context, "position", lay_out(offered, ()))


def _filled(context: ButtonContext, group: str, layout: Layout) -> _Group:
    return group, _spots(context, group, list(map(layout.placed.get, PLACES[group])))


def _spots(context: ButtonContext, group: str, cells: Sequence[Cell | Choice | None]) -> tuple[_Spot, ...]:
    return tuple(
        [
            _spot(context, group, number, cell.key, cell.choice, tuple(cell.toggled), tuple(cell.variants))
            if isinstance(cell, Cell)
            else _vacancy(context.language, context.champion, group, number, cell and cell.id)
            for number, cell in enumerate(cells)
        ]
    )


@lru_cache(maxsize=512)
def _vacancy(language: str, champion: str, group: str, number: int, absent: str | None) -> _Spot:
    """An attack's place keeps its name while the attack is not offered."""
    name = story.choice_words(language, champion, absent).name if absent else ""
    tag = '<li id="cell-{}-{}" class="vacant" data-name="{}" aria-hidden="true">'
    return _Spot(format_html(tag, group, number, name), (), ())


@lru_cache(maxsize=2048)
def _spot(
    context: ButtonContext,
    group: str,
    number: int,
    key: str,
    host: Choice,
    toggled: tuple[Choice, ...],
    variants: tuple[tuple[Choice, str], ...],
) -> _Spot:
    """Cached so that plans share their cells."""
    shells = {host.id: shell(context, host, "host", "")}
    shells |= {each.id: shell(context, each, "toggled", "") for each in toggled}
    shells |= {each.id: shell(context, each, "variant", shift_key) for each, shift_key in variants}
    return _Spot(f'<li id="cell-{group}-{number}" data-key="{key}">', tuple(shells), tuple(shells.values()))


def _group(language: str, group: str, *cells: str) -> SafeString:
    return fill_template(language, "parts/menu.html#group", (("group", group),), cells=joined(cells))


def _cell(spot: _Spot, foe: str, *forecasts: Forecast) -> SafeString:
    return SafeString("".join([spot.tag, *map(button, spot.shells, repeat(foe), forecasts), "</li>"]))


def _forced(
    context: ButtonContext,
    control: Control | None,
    offered: tuple[Choice, ...],
    spells: tuple[str, ...],
    forecasts: dict[str, Forecast],
) -> SafeString:
    keys = Keys()
    buttons = tuple(
        (
            keys.claim(usual_key(each, spells)),
            SafeString(button(shell(context, each, "forced", ""), None, forecasts[each.id])),
        )
        for each in offered
    )
    return render_cached(context.language, "parts/menu.html#forced", control=control, buttons=buttons)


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
