from itertools import product
from random import Random
from typing import get_args

import pytest
from django.utils import translation

import engine
from engine import SIDES, Loadout
from engine.rules.reasons import Kind, Obstacle, obstacles
from matches.debug.words import PHRASES, in_words

BALANCE = engine.shipped_patch().balance


def random_positions(champions, random):
    loadouts = (
        Loadout(
            champion=champion,
            spells=tuple(random.sample(sorted(BALANCE.spells), 2)),
            items=("health_potion",) * 2,
            hp=random.choice([None, 400]),
            energy=random.choice([None, 0]),
            level=random.choice([1, 6, 11]),
            at=random.choice([None, (30, 4), (28, 12), (4, 12), (56, 12)]),
        )
        for champion in champions
    )
    state = engine.new_match("quick", *loadouts, minions=random.choice(["wave", "wave", "none"]))
    while not state.outcome and state.turn < 40:
        for side in SIDES:
            while slots := engine.learnable(state, side):
                state = engine.learn(state, side, random.choice(slots))
        yield state
        menus = (engine.choices(state, side) for side in SIDES)
        picks = ("RECALL" if "RECALL" in menu and state.turn < 20 else random.choice(menu) for menu in menus)
        state = engine.resolve(state, *picks).after
    yield state


def test_a_choice_has_an_obstacle_exactly_when_it_is_not_offered():
    random, met = Random(1), set()
    for champions in [*product(BALANCE.champions, repeat=2)] * 2:
        for state, side in product(random_positions(champions, random), SIDES):
            found = obstacles(state, side)
            assert {choice for choice in found if not found[choice]} == set(engine.choices(state, side))
            met |= {each.kind for group in found.values() for each in group}
    assert met == set(get_args(Kind)) == set(PHRASES)


def test_the_reasons_carry_the_measured_numbers():
    blue, red = Loadout(skills={"E": 1}, at=(20, 12)), Loadout(at=(34, 12))
    state = engine.new_match("quick", blue, red)
    reach = state.blue.champion.kit(state.patch).choices["E1_CAST"].move.reach
    assert obstacles(state, "blue")["E1_CAST"] == (Obstacle("out_of_range", 14, reach),)
    assert obstacles(state, "blue")["Q1_CAST"] == (Obstacle("unlearned"),)

    state = engine.resolve(state, "FLASH", "WAIT").after
    wait = engine.frame(state).blue.cooldowns["flash"]
    assert obstacles(state, "blue")["FLASH"] == (Obstacle("cooldown", wait),)


@pytest.mark.parametrize(
    ("language", "words"), [("en", "out of range: 9.1 > 9 cells"), ("ko", "사거리 밖: 9.1 > 9칸")]
)
def test_a_near_miss_is_not_rounded_onto_its_limit(language, words):
    with translation.override(language):
        assert in_words(Obstacle("out_of_range", 9.01, 9)) == words
