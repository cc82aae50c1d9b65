import pytest

from engine import BLUE, RED
from tests.engine.battle import face_off, lane, lee_sin, near, wave


def marked(**options):
    return lane(lee_sin(Q=1), lee_sin(W=1), **options).play("Q1_CAST", "PRESS")


def test_flurry_speeds_up_attacks_on_the_casts_turn_and_the_next():
    cast = lane(lee_sin(Q=1)).play("Q1_CAST", "MV_DODGE")

    assert cast.stats().swings_per_turn == round(651 * 1.4 * 3)
    assert "flurry" not in cast.idle().buffs()


@pytest.mark.parametrize(("level", "energy"), [(1, 30), (6, 30), (7, 45), (13, 60)])
def test_flurry_returns_energy_on_two_swings(level, energy):
    cast = face_off(2, lee_sin(Q=1, level=level, energy=50), lee_sin(level=18)).play("Q1_CAST", "AA_CHAMP")
    turn = cast.play("AA_CHAMP", "AA_CHAMP")

    assert turn.blue.energy == 30 + energy + 30


def test_a_summoner_spell_starts_no_flurry():
    assert lane().play("FLASH", "WAIT").buffs() == set()


def test_resonating_strike_is_offered_for_one_turn_after_a_hit():
    assert "Q2_CAST" in marked().choices()
    assert "Q2_CAST" not in marked().idle().choices()
    assert "Q2_CAST" not in lane(lee_sin(Q=1)).play("Q1_CAST", "WAIT").choices()


def test_resonating_strike_grows_with_missing_health_and_swings_twice():
    turn = marked().where(RED, hp=362_500).play("Q2_CAST", None)

    assert turn.attack(BLUE, "Q2_CAST").damage == near(48.897 * 1.5)
    assert turn.attack(BLUE, "AA_CHAMP").swings == 2
    assert turn.hurt(BLUE, "minions") > 0


@pytest.mark.parametrize("reply", ["RETREAT", "BUSH_IN", "W1_MINION", "MV_DODGE", "HARASS_POS", "FLASH"])
def test_only_flash_evades_resonating_strike(reply):
    assert (marked().play("Q2_CAST", reply).attack().result == "missed") == (reply == "FLASH")


def test_resonating_strike_follows_a_runner_under_his_tower():
    turn = marked().play("Q2_CAST", "RETREAT")

    assert (turn.blue.at, turn.red.at) == ((47, 12), (49, 12))
    assert turn.hurt(BLUE, "tower") == near(3 * 182 / 1.36)


def test_a_recast_costs_25_and_leaves_the_cooldown_running_from_the_first_cast():
    turn = marked().where(BLUE, energy=25_000).play("Q2_CAST", "FLASH")

    assert (turn.blue.energy, turn.blue.cooldowns["Q"]) == (30, 2)


def test_safeguard_absorbs_70_for_its_own_turn():
    turn = face_off(5, lee_sin(W=1), lee_sin(E=1)).play("WAIT+W1_SELF", "E1_CAST")

    assert turn.blue.hp == near(725 - (114 / 1.32 - 70) + 4.5)
    assert lane(lee_sin(W=1)).play("WAIT+W1_SELF", "WAIT").blue.shield == 0


def test_the_dash_goes_to_a_melee_minion_when_no_caster_lives_and_gives_no_shield():
    start = lane(lee_sin(W=1), lee_sin(Q=1, at=(33, 12))).with_waves(blue=[wave(30, casters=())])
    turn = start.where(RED, buffs=marked().state.blue.champion.buffs).play("W1_MINION", "Q2_CAST")

    assert turn.blue.at == (29, 12)
    assert turn.blue.hp < 725 - turn.attack(RED).damage


@pytest.mark.parametrize("first", ["WAIT+W1_SELF", "W1_MINION"])
def test_iron_will_is_offered_for_one_turn_after_either_safeguard(first):
    turn = lane(lee_sin(W=1)).play(first, "WAIT")

    assert "RETREAT+W2_CAST" in turn.choices()
    assert "RETREAT+W2_CAST" not in turn.idle().choices()


def test_iron_will_heals_from_swings_and_skills_for_two_turns():
    shielded = face_off(2, lee_sin(W=1, E=1, hp=300, items=())).play("WAIT+W1_SELF", "WAIT")
    first = shielded.play("ALL_IN+W2_CAST", "WAIT")
    second = first.play("E1_CAST", "WAIT")

    for turn in (first, second):
        assert turn.blue.hp - turn.before.blue.hp == near(0.1 * turn.attack().damage + 4.8024)
    assert "iron_will" not in second.buffs()


def test_tempest_is_magic_damage():
    assert face_off(9, lee_sin(E=1)).play("E1_CAST", "WAIT").attack().damage == near(114 / 1.32)


def test_tempest_hits_the_whole_wave_and_its_kills_are_cs():
    start = lane(lee_sin(E=1)).with_waves(red=[wave(30, casters=(114, 114, 115))])
    turn = start.play("CS_PUSH+E1_CAST", "RETREAT")

    assert (turn.blue.cs, turn.minion_health(RED)[1:]) == (2, [351, 351, 1])


def test_cripple_slows_the_next_two_turns_to_thirteen_cells():
    slowed = face_off(5, lee_sin(E=1)).play("E1_CAST", "MV_DODGE").play("E2_CAST", "MV_DODGE")

    assert slowed.idle().play("WAIT", "RETREAT").red.at == (50, 12)
    assert slowed.idle(2).play("WAIT", "RETREAT").red.at == (57, 12)


def test_cripple_does_not_turn_the_same_turns_walk_into_a_long_run():
    start = face_off(8, lee_sin(E=1), lee_sin(E=1), minions="wave").play("E1_CAST", "E1_CAST")
    start = start.where(RED, at=(31, 12), buffs=start.state.red.champion.buffs[-1:], swing_carry=500)
    turn = start.with_waves(blue=[wave(30, melee=(10, 10, 465))]).play("E2_CAST", "CS_SAFE")

    assert ("cripple" in turn.buffs(RED), turn.red.cs) == (True, 2)


def test_cripple_costs_no_swing():
    start = face_off(2, lee_sin(E=1)).play("E1_CAST", "AA_CHAMP")

    assert start.play("ALL_IN+E2_CAST", "AA_CHAMP").attack(BLUE, "AA_CHAMP").swings == 2


def test_cripple_needs_the_mark_of_tempest():
    turn = lane(lee_sin(E=1)).play("CS_PUSH+E1_CAST", "BUSH_IN").where(RED, at=(30, 12), hidden=False)

    assert "CS_PUSH+E2_CAST" in turn.choices()
    assert "cripple" not in turn.play("CS_PUSH+E2_CAST", "MV_DODGE").buffs(RED)


def test_dragons_rage_throws_sixteen_cells_after_the_victim_has_swung():
    turn = face_off(2, lee_sin(R=1)).play("R_CAST", "AA_CHAMP")

    assert turn.attack(BLUE).damage == near(195 / 1.36)
    assert (turn.attack(RED).result, turn.red.at, turn.blue.cooldowns["R"]) == ("hit", (43, 12), 36)


def test_a_tower_shoots_him_where_he_lands():
    turn = lane(lee_sin(R=1, at=(30, 12)), lee_sin(at=(28, 12)), minions="none").play("R_CAST", "AA_CHAMP")

    assert turn.red.at == (12, 12)
    assert turn.hurt(RED, "tower") == near(2 * 182 / 1.36)
