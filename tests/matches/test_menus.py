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
        return "".join(map(str, menu("en", engine.view(state, side), side).values()))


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
            assert set(re.findall(r'data-with="([^"]+)"', html)) == set(
                re.findall(r'data-toggle="([^"]+)"', html)
            )
            for attribute in ("data-key", "data-shift-key"):
                keys = re.findall(rf'{attribute}="(\w*)"', html)
                assert all(keys)
                assert len(keys) == len(set(keys))
            state = engine.resolve(
                state, *(rng.choice(engine.choices(state, side)) for side in engine.SIDES)
            ).after


@pytest.mark.parametrize("champion", CHAMPIONS)
def test_an_attack_keeps_its_place_whatever_else_is_offered(champion):
    close = face_to_face(champion, "zed")
    states = (close, changed(close, at=(18, 12)), changed(close, ready_on={"Q": 9}), under("silence", close))

    menus = [set(re.findall(r'id="cell-attack-(\d)" data-key="(\w)"', shown(each))) for each in states]

    assert menus[3] < menus[0]
    assert all(each <= menus[0] for each in menus)


def test_a_cast_that_readies_an_all_in_needs_no_toggle():
    html = shown(face_to_face("garen", "zed"))

    assert re.findall(r'data-toggle="([^"]+)"', html) == ["W_CAST"]
    assert re.search(r'<li [^>]*data-key="Q"><button [^>]*data-choice="ALL_IN\+Q_CAST"', html)
    assert 'data-choice="RETREAT+Q_CAST" data-shift-key="5"' in html


def test_a_button_names_its_resource_and_the_control_that_it_inflicts():
    charm = shown(face_to_face("ahri", "zed")).partition('data-choice="E_CAST"')[2].partition("</button>")[0]

    assert 'data-resource="mana"' in charm
    assert re.search(r'class="inflicts".*#charm', charm)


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
