"""A player's choices as buttons: commits are variants of their attack, and self-casts are toggles."""

from functools import lru_cache

from django.utils.safestring import SafeString
from msgspec.structs import replace

import engine
from engine import Forecast, Side, View
from engine.model.choices import Choice
from matches import story
from matches.screen.fragments import render

GROUPS = ("farm", "attack", "evade", "position")


def empty_groups() -> dict[str, SafeString]:
    return {f"group_{group}": SafeString(f'<div id="group-{group}" hidden></div>') for group in GROUPS}


def menu(language: str, view: View, side: Side) -> dict[str, SafeString]:
    team, enemy = view.teams(side)
    me, known = team.champion, team.champion.kit(view.patch).choices
    in_bush = "BUSH_OUT" in (forecasts := engine.forecast(view, side))
    cells: dict[str, list[Choice]] = {}
    toggles: dict[str, float] = {}
    for choice in map(known.__getitem__, forecasts):
        cells.setdefault(_cell_of(choice), []).append(choice)
        if action := _self_cast(choice):
            toggles[action] = forecasts[choice.id].cost

    groups: dict[str, list[str]] = {group: [] for group in GROUPS}
    for cell, variants in cells.items():
        group = story.choice_words(language, me.id, cell, in_bush=in_bush).group
        buttons = (
            _button(
                language, me.id, enemy.champion.id, choice, _rounded(forecasts[choice.id]), in_bush=in_bush
            )
            for choice in variants
        )
        groups[group].append(f"<li>{''.join(buttons)}</li>")
    parts = empty_groups() | {
        f"group_{group}": _group(language, group, "".join(items)) for group, items in groups.items() if items
    }
    return parts | {"toggles": _toggles(language, me.id, tuple(toggles.items()))}


def _self_cast(choice: Choice) -> str | None:
    move = choice.move
    return move.action.id if move and choice.stance and move.action.delivery is None else None


def _is_commit(choice: Choice) -> bool:
    return choice.aimed and choice.stance == "ALL_IN"


def _cell_of(choice: Choice) -> str:
    """The plain choice whose place on the screen this one shares."""
    stance, _, action = choice.id.partition("+")
    return stance if _self_cast(choice) else action if _is_commit(choice) else choice.id


def _rounded(forecast: Forecast) -> Forecast:
    return replace(
        forecast, cost=round(forecast.cost), damage=round(forecast.damage), burn=round(forecast.burn)
    )


@lru_cache(maxsize=8192)
def _button(
    language: str, champion: str, foe_champion: str, choice: Choice, forecast: Forecast, *, in_bush: bool
) -> SafeString:
    words = story.choice_words(language, champion, choice.id, in_bush=in_bush)
    return render(
        "parts/menu.html#commit" if _is_commit(choice) else "parts/menu.html#choice",
        id=choice.id,
        name=words.name,
        sentence=story.choice_words(language, champion, _cell_of(choice), in_bush=in_bush).sentence,
        self_cast=_self_cast(choice),
        self_cast_name=(action := _self_cast(choice)) and story.action_name(language, champion, action),
        forecast=forecast,
        matchup=story.matchup_words(language, foe_champion, forecast),
    )


@lru_cache(maxsize=2048)
def _group(_language: str, group: str, items: str) -> SafeString:
    return render("parts/menu.html#group", group=group, items=SafeString(items))


@lru_cache(maxsize=256)
def _toggles(language: str, champion: str, actions: tuple[tuple[str, float], ...]) -> SafeString:
    named = [(action, story.action_name(language, champion, action), round(cost)) for action, cost in actions]
    return render("parts/menu.html#toggles", actions=named)


def no_toggles() -> SafeString:
    return SafeString('<div id="toggles"></div>')


@lru_cache(maxsize=64)
def farming_button(_language: str, *, offered: bool, farming: bool) -> SafeString:
    return render("parts/menu.html#farming", offered=offered, farming=farming)
