from itertools import product
from math import sqrt

import pytest

from engine import BLUE
from engine.model.lane import distance
from tests.engine.battle import face_off, lane, lee_sin, wave


@pytest.mark.parametrize(
    ("start", "choice", "end"),
    [
        ((10, 8), "WAIT", (23, 12)),
        ((0, 12), "WAIT", (20, 12)),
        ((23, 12), "CS_PUSH", (28, 12)),
        ((10, 12), "PRESS", (20, 12)),
        ((23, 12), "PRESS", (31, 12)),
        ((30, 12), "HARASS_POS", (20, 12)),
        ((5, 12), "HARASS_POS", (13, 12)),
        ((23, 12), "ALL_IN", (35, 12)),
        ((14, 12), "ALL_IN", (34, 12)),
        ((23, 12), "MV_DODGE", (23, 8)),
        ((23, 8), "MV_DODGE", (23, 12)),
        ((23, 13), "MV_DODGE", (23, 9)),
        ((30, 12), "RETREAT", (10, 12)),
        ((10, 9), "RETREAT", (3, 12)),
        ((23, 12), "BUSH_IN", (23, 5)),
        ((14, 13), "BUSH_IN", (18, 19)),
        ((20, 4), "BUSH_IN", (30, 4)),
        ((20, 4), "BUSH_OUT", (23, 12)),
        ((40, 12), "AA_TOWER", (54, 12)),
        ((23, 12), "FLASH", (13, 12)),
        ((20, 12), "W1_MINION", (25, 12)),
        ((10, 12), "RECALL", (10, 12)),
    ],
)
def test_each_choice_has_its_place(start, choice, end):
    assert lane(lee_sin(W=1, at=start)).play(choice, "WAIT").blue.at == end


@pytest.mark.parametrize(
    ("blue", "red", "places"),
    [
        ("ALL_IN", "ALL_IN", (29, 31)),
        ("PRESS", "PRESS", (27, 33)),
        ("HARASS_POS", "HARASS_POS", (18, 42)),
        ("HARASS_POS", "CS_PUSH", (13, 32)),
        ("ALL_IN", "CS_PUSH", (30, 32)),
        ("ALL_IN", "HARASS_POS", (43, 47)),
        ("ALL_IN", "PRESS", (31, 33)),
    ],
)
def test_fixed_places_come_first_then_harassers_then_chasers_and_two_of_a_kind_split(blue, red, places):
    turn = lane().play(blue, red)

    assert (turn.blue.at[0], turn.red.at[0]) == places


def test_a_half_cell_rounds_toward_each_champions_own_tower():
    turn = lane().with_waves(blue=[wave(30.5)], red=[wave(30.5)]).idle()

    assert (turn.blue.at, turn.red.at) == ((23, 12), (38, 12))


def test_waiting_stays_out_of_tower_range_unless_allied_minions_are_in_it():
    start = lane(lee_sin(at=(35, 12)), minions="none")

    assert start.with_waves(red=[wave(57)]).idle().blue.at == (41, 12)
    assert start.with_waves(blue=[wave(55)]).idle().blue.at == (48, 12)


def test_a_harasser_keeps_to_the_road():
    assert lane(lee_sin(at=(33, 7))).play("HARASS_POS", "WAIT").blue.at[1] == 6


@pytest.mark.parametrize(
    ("choice", "length"), [("PRESS", 10), ("HARASS_POS", 10), ("ALL_IN", 20), ("RETREAT", 20)]
)
def test_rounding_never_stretches_a_move(choice, length):
    starts = [lane(lee_sin(at=at)) for at in product(range(16, 60, 3), range(0, 25, 3))]
    runs = [
        distance(each.blue.at, each.play(choice, "WAIT").blue.at)
        for each in starts
        if choice in each.choices()
    ]

    assert length - 1 < max(runs) <= length


def test_all_in_reaches_a_standing_target_whenever_a_cell_allows_it():
    in_reach = [cell for cell in product(range(34, 41), range(9, 16)) if distance(cell, (37, 12)) <= 3]
    for at in product(range(14, 24), range(6, 19)):
        if any(distance(at, cell) <= 20 for cell in in_reach):
            assert lane(lee_sin(at=at)).play("ALL_IN", "WAIT").attack(BLUE).result == "hit", at


def test_two_champions_on_one_cell_back_off_toward_their_towers():
    turn = face_off(0).play("HARASS_POS", "HARASS_POS")

    assert (turn.blue.at, turn.red.at) == ((15, 12), (35, 12))


def test_distances_on_the_map_are_correctly_rounded_and_so_the_same_on_every_machine():
    for x, y in product(range(121), range(25)):
        assert distance((0, 0), (x / 2, y)) == sqrt(x * x / 4 + y * y)
