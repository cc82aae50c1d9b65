import pytest

import engine
from engine import BLUE, RED, RuleError
from engine.model.events import LevelUp, MissedCs
from tests.engine.battle import face_off, lane, lee_sin, near, patch_with, wave

MELEE_FIRE, CASTER_FIRE = 11 * 1.25 * 3, 21 * 0.667 * 3
WAVE_FIRE = 3 * (MELEE_FIRE + CASTER_FIRE)


def columns(turn, side=BLUE):
    return sorted({minion.at[0] for minion in turn.after.side(side).minions})


def test_a_match_starts_with_both_waves_fighting_at_the_middle():
    start = lane()

    assert (columns(start, BLUE), columns(start, RED)) == ([25, 29], [31, 35])
    assert (start.blue.at, start.red.at, start.blue.gold) == ((23, 12), (37, 12), 0)
    assert start.minion_health(RED) == [465] * 3 + [284] * 3


def test_minions_focus_the_front_enemy_and_the_excess_goes_to_the_next():
    turn = lane().with_waves(red=[wave(30, melee=(100, 465))]).idle()

    assert turn.minion_health(RED) == near([465 - (WAVE_FIRE - 100), 284, 284, 284])
    assert (turn.blue.cs, turn.events(MissedCs, BLUE)[0].count) == (0, 1)


def test_a_wave_leaves_on_turn_eight_walks_nineteen_cells_and_fights_from_turn_eleven():
    start = lane(minions="none")

    assert [columns(start.idle(turns))[-1:] for turns in (7, 8, 9, 10)] == [[], [2], [21], [29]]
    assert [start.idle(turns).minion_health(RED)[0] for turns in (10, 11)] == near([465, 465 - WAVE_FIRE])
    assert 2 in columns(start.idle(18))


def test_two_waves_split_the_gap_even_on_a_half_cell():
    turn = lane().with_waves(blue=[wave(20)], red=[wave(35)]).idle()

    assert (columns(turn, BLUE)[-1], columns(turn, RED)[0]) == (26.5, 28.5)


def test_a_wave_that_catches_up_joins_with_its_melee_in_front():
    turn = lane().with_waves(blue=[wave(55, melee=(), casters=(284,) * 2), wave(41)], red=[]).idle()

    assert [minion.kind for minion in turn.blue.minions] == ["melee"] * 3 + ["caster"] * 4


@pytest.mark.parametrize(("spare", "low"), [(0, True), (0.01, False)])
def test_a_minion_is_low_when_the_fire_leaves_it_one_swing(spare, low):
    start = lane().with_waves(red=[wave(30, melee=(WAVE_FIRE + 79 + spare,))])

    assert ("CS_SAFE" in start.choices()) == start.red.minions[0].low == low


@pytest.mark.parametrize(("carry", "cs", "bounty"), [(0, 1, 21), (500, 2, 35)])
def test_a_farmer_takes_as_many_low_minions_as_he_has_swings(carry, cs, bounty):
    start = lane().with_waves(red=[wave(30, melee=(10,), casters=(10, 10, 284))])
    turn = start.where(BLUE, swing_carry=carry).play("CS_SAFE", "WAIT")

    assert (turn.blue.cs, turn.blue.gold) == (cs, near(bounty + 6.12))


def test_pushing_swings_before_the_fire_which_is_not_reassigned():
    turn = lane().with_waves(red=[wave(30, melee=(79, 465))]).play("CS_PUSH", "WAIT")

    assert (turn.blue.cs, turn.minion_health(RED)[0]) == (1, near(465 - (WAVE_FIRE - 79)))


def test_a_basic_attack_draws_the_minions_which_then_shoot_nothing_else():
    turn = lane(lee_sin(at=(35, 12))).play("AA_CHAMP", "WAIT")

    assert turn.hurt(BLUE, "minions") == near(WAVE_FIRE * 0.55 / 1.36)
    assert turn.minion_health(BLUE)[0] == 465


def test_only_minions_within_ten_cells_are_drawn():
    turn = lane(lee_sin(at=(22, 12)), lee_sin(at=(24, 12))).play("AA_CHAMP", "MV_DODGE")

    assert turn.hurt(BLUE, "minions") == near(3 * MELEE_FIRE * 0.55 / 1.36)


@pytest.mark.parametrize(("attack", "draws"), [("Q1_CAST", False), ("E1_CAST", False), ("IGNITE", True)])
def test_of_casts_only_targeted_ones_draw_minions(attack, draws):
    turn = lane(lee_sin(Q=1, E=1, at=(30, 12))).play(attack, "PRESS")

    assert (turn.hurt(BLUE, "minions") > 0) == draws


def siege():
    return lane(lee_sin(at=(45, 12)), lee_sin(at=(47, 12)), minions="none").with_waves(blue=[wave(55)])


def test_a_tower_shoots_minions_first_and_they_hit_it():
    turn = siege().play("MV_DODGE", None)

    assert (turn.hurt(BLUE, "tower"), turn.minion_health(BLUE)[0]) == (0, near(465 * 0.1))
    assert turn.red.tower_hp == near(2200 - WAVE_FIRE * 0.55 / 1.15)


def test_a_tower_turns_on_a_champion_who_hurts_its_owner():
    turn = siege().play("AA_CHAMP", "MV_DODGE")

    assert (turn.hurt(BLUE, "tower"), turn.minion_health(BLUE)[0]) == (near(2 * 182 / 1.36), 465)


@pytest.mark.parametrize(("turn", "x", "shots"), [(1, 43, 2), (2, 43, 3), (3, 43, 2), (1, 41, 0)])
def test_a_tower_fires_two_and_three_shots_at_a_lone_champion(turn, x, shots):
    played = lane(lee_sin(at=(x, 12)), minions="none").on_turn(turn).play("MV_DODGE", "WAIT")

    assert played.hurt(BLUE, "tower") == near(shots * 182 / 1.36)


def test_a_champion_does_a_fifth_of_his_damage_to_a_tower_without_minions():
    escorted = siege().idle().red.tower_hp - siege().play("AA_TOWER", None).red.tower_hp
    alone = 2200 - siege().with_waves(blue=[]).play("AA_TOWER", "WAIT").red.tower_hp

    assert (escorted, alone) == near((79 / 1.15, 79 / 1.15 / 5))


@pytest.mark.parametrize(("at", "experience"), [((1, 12), 62), ((0, 12), 0), ((23, 5), 62)])
def test_experience_comes_from_any_minion_that_dies_within_thirty_cells(at, experience):
    start = lane(lee_sin(at=at)).with_waves(red=[wave(30, melee=(1,), casters=(284,))])

    assert start.play(["RECALL", "BUSH_IN"], "WAIT").state.blue.champion.experience == experience * 1000


def test_a_level_up_adds_the_new_health_and_a_skill_point():
    start = lane(lee_sin(Q=1, hp=100)).where(BLUE, experience=218_000).with_waves(red=[wave(30, melee=(1,))])
    turn = start.idle()

    assert (turn.blue.level, turn.blue.hp) == (2, near(100 + 4.5 + 77.76))
    assert engine.learnable(turn.state, BLUE) == ["W", "E"]


def test_levels_end_at_eighteen_with_every_skill_full():
    start = lane(patch=patch_with({"waves.melee.experience": 99_999})).with_waves(red=[wave(30, melee=(1,))])
    turn = start.idle()
    assert [event.level for event in turn.events(LevelUp, BLUE)] == list(range(2, 19))

    while slot := engine.recommended_skill(turn.state, BLUE):
        turn = turn.learn(BLUE, slot)
    assert turn.blue.skills == {"Q": 5, "W": 5, "E": 5, "R": 3}


@pytest.mark.parametrize(("blue", "slot"), [(lee_sin(level=5), "R"), (lee_sin(Q=1), "W"), (lee_sin(), "X")])
def test_a_skill_needs_a_point_and_its_level(blue, slot):
    with pytest.raises(RuleError, match="cannot learn"):
        lane(blue).learn(BLUE, slot)


def test_gold_runs_from_the_first_turn():
    assert face_off(14).idle(5).blue.gold == near(5 * 3 * 2.04)
