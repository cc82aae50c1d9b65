"""A player's choices as buttons. Each kind of choice keeps its place and key, so a thumb can learn them."""

from functools import lru_cache

from django.utils.safestring import SafeString
from msgspec.structs import replace

import engine
from engine import Forecast, Patch, Side, View
from engine.model.choices import BASIC_ATTACK, Choice
from engine.model.state import Champion
from matches import story
from matches.screen.fragments import Parts, render, render_cached

# For each group, its places: a key, and the motions that go there. Attacks come and go in their own group.
_PLACES: dict[str, dict[str, tuple[str, ...]]] = {
    "farm": {"1": ("CS_SAFE", "WAIT", "BUSH_OUT"), "2": ("CS_PUSH",)},
    "attack": {},
    "evade": {"4": ("MV_DODGE",), "5": ("RETREAT",), "0": ("to_minion",), "blink": ("blink",)},
    "position": {"6": ("PRESS",), "7": ("HARASS_POS",), "8": ("BUSH_IN",), "9": ("RECALL", "AA_TOWER")},
}
_PLACE_OF = {
    motion: key for places in _PLACES.values() for key, motions in places.items() for motion in motions
}
_SPELL_KEYS = "DF"

NO_MENU: Parts = {f"group_{group}": SafeString(f'<div id="group-{group}" hidden></div>') for group in _PLACES}
NO_MENU["toggles"] = SafeString('<div id="toggles"></div>')


def menu(language: str, view: View, side: Side) -> Parts:
    team, enemy = view.teams(side)
    me, known = team.champion, team.champion.kit(view.patch).choices
    forecasts = engine.forecast(view, side)
    in_bush = "BUSH_OUT" in forecasts
    channel = view.patch.balance.recall.channel_turns - me.channel if me.channel else 0

    buttons: dict[str, list[str]] = {}
    toggles: dict[str, tuple[str, int]] = {}
    for choice_id, forecast in forecasts.items():
        choice = known[choice_id]
        button = _button(
            language, view.patch, me.id, enemy.champion.id, choice, _rounded(forecast), in_bush, channel
        )
        buttons.setdefault(_plain_choice(choice), []).append(button)
        if action := _self_cast(choice):
            toggles[action] = _key(choice, me), round(forecast.cost)

    placed, attacks = {}, []
    for plain, variants in buttons.items():
        choice = known[plain]
        place = None if choice.attacks else _PLACE_OF.get(choice.motion)
        key = place if place and place.isdigit() else _key(choice, me)
        cell = f'<li data-key="{key}">{"".join(variants)}</li>'
        if place:
            placed[place] = cell
        else:
            attacks.append(cell)

    parts = {"toggles": _toggles(language, view.patch, me.id, tuple(toggles.items()))}
    for group, places in _PLACES.items():
        cells = [
            placed.get(place, '<li class="vacant" aria-hidden="true"></li>') for place in places
        ] or attacks
        before, _, after = render_cached(language, "parts/menu.html#group", group=group).partition("<ul>")
        parts[f"group_{group}"] = SafeString(f"{before}<ul>{''.join(cells)}{after}")
    return parts


def _key(choice: Choice, me: Champion) -> str:
    """As in League: skills by their letter, spells on D and F, and A for a basic attack."""
    if not (move := choice.move):
        return "A" if choice.id == BASIC_ATTACK else "3" if choice.id == "ALL_IN" else ""
    if move.source == "spell":
        return _SPELL_KEYS[me.spells.index(move.slot) :][:1]
    return move.slot if move.source == "skill" else "P"


def _self_cast(choice: Choice) -> str | None:
    move = choice.move
    return move.action.id if move and choice.stance and move.action.delivery is None else None


def _plain_choice(choice: Choice) -> str:
    """The choice whose place this one shares: a commit's attack, or any other pair's stance."""
    if not (choice.move and choice.stance):
        return choice.id
    return choice.move.action.id if choice.aimed else choice.stance


def _rounded(forecast: Forecast) -> Forecast:
    figures = {name: round(getattr(forecast, name)) for name in ("cost", "damage", "burn", "aggro")}
    return replace(forecast, **figures)


@lru_cache(maxsize=8192)
def _button(
    language: str,
    patch: Patch,
    champion: str,
    foe: str,
    choice: Choice,
    forecast: Forecast,
    in_bush: bool,
    channel: int,
) -> SafeString:
    plain, self_cast = _plain_choice(choice), _self_cast(choice)
    words = story.choice_words(language, champion, plain, in_bush=in_bush, channel=channel)
    added = None
    if plain != choice.id and choice.move:
        added = story.action_name(language, champion, self_cast, patch) if self_cast else None
        added = (
            added
            or story.choice_words(
                language, champion, "ALL_IN" if choice.aimed else choice.move.action.id
            ).name
        )
    return render(
        "parts/menu.html#variant" if added and not self_cast else "parts/menu.html#choice",
        id=choice.id,
        words=words,
        added=added,
        self_cast=self_cast,
        forecast=forecast,
        at_best=choice.swings,
        matchup=story.matchup_words(language, foe, forecast),
    )


@lru_cache(maxsize=256)
def _toggles(
    language: str, patch: Patch, champion: str, actions: tuple[tuple[str, tuple[str, int]], ...]
) -> SafeString:
    named = [
        (action, story.action_name(language, champion, action, patch), key, cost)
        for action, (key, cost) in actions
    ]
    return render("parts/menu.html#toggles", actions=named)
