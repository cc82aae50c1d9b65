import random
import re

import pytest
from django.utils import translation
from msgspec.structs import replace

import engine
from engine import Loadout
from engine.model.buffs import Buff
from matches.core import state as states
from matches.screen.menu import menu

CHAMPIONS = list(engine.shipped_patch().champions)
SKILLS = {"Q": 3, "W": 1, "E": 1, "R": 1}


def face_to_face(champion, foe, spells=("flash", "ignite"), items=()):
    return engine.new_match(
        "quick",
        Loadout(champion, spells, 6, SKILLS, at=(28, 12), items=items),
        Loadout(foe, None, 6, SKILLS, at=(31, 12)),
    )


def changed(state, **fields):
    return replace(state, blue=replace(state.blue, champion=replace(state.blue.champion, **fields)))


def under(control, state):
    return changed(state, buffs=(Buff(control, control, 1.0),))


def shown(state, side="blue"):
    with translation.override("en"):
        parts = menu("en", engine.view(state, side), side, engine.choices(state, side))
        return "".join(map(str, parts.values()))


def buttons(html):
    return re.findall(r'data-choice="([^"]+)"', html)


@pytest.mark.parametrize("champion", CHAMPIONS)
def test_every_offered_choice_is_a_button_with_a_key_of_its_own(champion):
    rng = random.Random(champion)
    for foe in CHAMPIONS:
        spells = tuple(rng.sample(list(engine.shipped_patch().spells), 2))
        state = face_to_face(champion, foe, spells, ("tiamat", "health_potion"))
        for _ in range(12):
            if state.outcome or state.blue.champion.away:
                break
            html = shown(state)

            assert sorted(buttons(html)) == sorted(engine.choices(state, "blue"))
            for keyed, attribute in (
                (html, "data-key"),
                *((each, "data-shift-key") for each in html.split("<li")),
            ):
                keys = re.findall(rf'{attribute}="(\w*)"', keyed)
                assert all(keys)
                assert len(keys) == len(set(keys))
            assert all(group.count('class="sentence"') <= 6 for group in html.split("<ul"))
            assert all(button.count('class="mark ') <= 2 for button in html.split("<button"))
            state = engine.resolve(
                state, *(rng.choice(engine.choices(state, side)) for side in engine.SIDES)
            ).after


def test_a_self_cast_is_offered_by_its_stance_and_one_that_readies_an_all_in_stands_alone():
    cells = [buttons(cell) for cell in shown(face_to_face("garen", "zed")).split("<li")]

    assert ["ALL_IN+Q_CAST"] in cells
    assert ["RETREAT", "RETREAT+Q_CAST", "RETREAT+W_CAST"] in cells


@pytest.mark.parametrize("control", ["silence", "charm", "stun"])
def test_a_controlled_player_is_told_why_the_menu_is_narrow(control):
    state = under(control, face_to_face("zed", "ahri", ("flash", "barrier")))

    assert f'data-control="{control}"' in shown(state)
    assert sorted(buttons(shown(state))) == sorted(engine.choices(state, "blue"))


def test_a_stunned_turn_plays_itself_only_when_there_is_nothing_to_choose():
    shielded = under("stun", face_to_face("zed", "ashe", ("flash", "barrier")))
    helpless = changed(shielded, ready_on={"barrier": 9})

    assert states.MatchState.opening(helpless).automatic_choice(helpless, "blue") == "STUNNED"
    assert states.MatchState.opening(shielded).automatic_choice(shielded, "blue") is None
