"""Worked examples, and the order within a turn."""

import pytest

from engine import BLUE, RED
from engine.model.units import mitigated
from tests.engine.battle import face_off, lane, lee_sin, near, patch_with, wave


@pytest.mark.parametrize(
    ("level", "hp", "attack_damage", "armor", "magic_resist", "attack_speed"),
    [
        (1, 645, 69, 36, 32, 0.651),
        (2, 722.76, 71.664, 39.528, 33.476, 0.6651),
        (6, 1071.6, 83.615, 55.355, 40.097, 0.7281),
        (11, 1592.7, 101.468, 78.998, 49.989, 0.8224),
        (18, 2481, 131.9, 119.3, 66.85, 0.983),
    ],
)
def test_stats_grow_as_in_league(level, hp, attack_damage, armor, magic_resist, attack_speed):
    start = lane(lee_sin(level=level, items=()))
    stats = start.stats()

    assert (start.blue.hp, stats.attack_damage, stats.armor) == near((hp, attack_damage, armor))
    assert (stats.magic_resist, stats.swings_per_turn / 1000) == near((magic_resist, attack_speed * 3))


@pytest.mark.parametrize(("items", "damage"), [((), 40.441), (("dorans_blade",), 48.897)])
def test_sonic_wave_at_level_one(items, damage):
    assert lane(lee_sin(Q=1, items=items)).play("Q1_CAST", "PRESS").attack().damage == near(damage)


def test_the_level_three_combination_deals_250():
    # The example's target has 834.55 health, 44.195 armour and 34.28625 magic resist, and no regeneration.
    dummy = {"max_hp": 30.25, "armor": 0.9675, "magic_resist": -0.7375, "hp_regen": -8.5325}
    patch = patch_with({"items.ruby_crystal.stats": dummy})
    start = face_off(2, lee_sin(Q=1, E=1, level=3), lee_sin(level=3, items=("ruby_crystal",)), patch=patch)

    sonic_wave = start.play("Q1_CAST", "AA_CHAMP")
    swing, tempest = (start.play(choice, "AA_CHAMP").attack() for choice in ("AA_CHAMP", "E1_CAST"))
    swing, tempest = swing.damage / swing.swings, tempest.damage
    wounded = sonic_wave.where(RED, hp=round((sonic_wave.red.hp - swing - tempest) * 1000))
    strike = wounded.play("Q2_CAST", "AA_CHAMP").attack().damage

    assert start.red.hp == near(834.55)
    assert sonic_wave.attack().damage + swing + tempest + strike == near(250.466)


def test_negative_resistance_amplifies():
    assert mitigated(100, -25) == near(120)


def test_the_swing_remainder_is_carried():
    turns = [face_off(2).play("AA_CHAMP", "AA_CHAMP", times) for times in (1, 2, 3)]

    assert [turn.attack().swings for turn in turns] == [1, 2, 2]


@pytest.mark.parametrize(
    ("gap", "choice", "swings"),
    [(12, "ALL_IN", 3), (13, "ALL_IN", 2), (12, "ALL_IN+POTION", 3), (8, "ALL_IN+IGNITE", 2)],
)
def test_a_cast_and_a_long_run_each_cost_a_swing(gap, choice, swings):
    start = face_off(gap, lee_sin(level=18), lee_sin(Q=1)).where(BLUE, swing_carry=500)

    assert start.play(choice, "Q1_CAST").attack(BLUE, "AA_CHAMP").swings == swings


def test_he_always_has_one_swing():
    assert face_off(20, lee_sin(W=1), lee_sin(Q=1)).play("ALL_IN+W1_SELF", "Q1_CAST").attack().swings == 1


def test_being_thrown_is_no_run_and_costs_no_last_hit():
    start = lane(lee_sin(R=1, at=(33, 12))).with_waves(blue=[wave(30, melee=(10, 10, 465))])

    assert start.where(RED, swing_carry=500).play("R_CAST", "CS_SAFE").red.cs == 2


def test_a_shield_is_up_before_the_same_turns_attack():
    turn = face_off(14, lee_sin(Q=1), lee_sin(W=1)).play("Q1_CAST", "WAIT+W1_SELF")

    assert turn.attack().damage == near(48.897)
    assert turn.red.hp == turn.red.max_hp


def test_a_dying_champion_still_strikes_back():
    turn = face_off(2, lee_sin(hp=1)).play("AA_CHAMP", "AA_CHAMP")

    assert turn.attack(BLUE).damage == near(79 / 1.36)
    assert turn.blue.hp == 0


def test_a_champion_killed_by_an_attack_takes_no_last_hit():
    start = lane(lee_sin(hp=1), lee_sin(E=1, at=(28, 12))).with_waves(red=[wave(30, melee=(10,))])

    assert start.play("CS_SAFE", "E1_CAST").blue.cs == 0


def test_a_burn_kills_before_regeneration_helps():
    assert face_off(5, red=lee_sin(hp=14)).play("IGNITE", "WAIT").result == (BLUE, "kill")


def test_a_turn_restores_health_and_energy():
    turn = lane(lee_sin(hp=100, energy=0)).idle()

    assert (turn.blue.hp, turn.blue.energy) == (104.5, 30)
