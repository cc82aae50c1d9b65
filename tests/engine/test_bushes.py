import pytest

import engine
from engine import BLUE, RED
from tests.engine.battle import lane, lee_sin, patch_with, wave


def lurking(blue=None, **red):
    return lane(blue or lee_sin(Q=1), lee_sin(Q=1, at=(37, 5), **red))


def test_entering_a_bush_hides_him_and_nothing_can_be_aimed_at_him():
    turn = lane(lee_sin(Q=1)).play("WAIT", "BUSH_IN")

    assert turn.red.hidden
    assert not {"PRESS", "HARASS_POS", "ALL_IN", "Q1_CAST"} & set(turn.choices())


@pytest.mark.parametrize("viewer", [BLUE, None])
def test_others_get_no_place_no_vitals_and_no_choices_of_a_hidden_champion(viewer):
    entered = lane(red=lee_sin(hp=300)).play("WAIT", "BUSH_IN")
    later = entered.learn(RED, "Q").play(None, "BUSH_IN")
    seen = engine.frame(later.view(viewer)).red

    assert (later.red.at, later.red.hp) == ((27, 5), 309)
    assert (seen.at, seen.hp, seen.skills["Q"]) == ((37, 5), 304.5, 0)
    assert engine.witnessed(later.report, viewer).red is None
    assert engine.witnessed(later.report, RED) == later.report


def test_a_spent_skill_point_shows_only_after_the_turn():
    learned = lane().learn(RED, "Q")

    assert learned.view(BLUE) == lane().view(BLUE)
    assert engine.frame(learned.idle().view(BLUE)).red.skills["Q"] == 1


@pytest.mark.parametrize(("y", "hidden"), [(11, False), (13, True)])
def test_two_in_the_same_bush_see_each_other(y, hidden):
    turn = lurking(lee_sin(at=(23, y))).play("BUSH_IN", "BUSH_IN")

    assert turn.blue.hidden == turn.red.hidden == hidden


def test_an_ambush_ignores_cover_and_reveals_him_for_one_turn():
    turn = lurking().play("WAIT", "Q1_CAST")

    assert (turn.attack(RED).result, turn.attack(RED).ambush, turn.red.hidden) == ("hit", True, False)
    assert turn.play(None, "BUSH_IN").red.hidden


@pytest.mark.parametrize("evasion", ["MV_DODGE", "RETREAT", "FLASH"])
def test_evasions_work_against_an_ambush(evasion):
    assert lurking().play(evasion, "Q1_CAST").attack(RED).result == "missed"


def test_the_victim_of_a_deadly_ambush_does_not_strike_back():
    assert lurking(lee_sin(Q=1, hp=1), hp=1).play("Q1_BUSH", "Q1_CAST").result == (RED, "kill")


@pytest.mark.parametrize(
    ("reply", "result"),
    [("BUSH_IN", "hit"), ("Q1_CAST", "hit"), ("BUSH_OUT", "missed"), ("RETREAT", "missed")],
)
def test_a_blind_shot_hits_one_who_stays_or_attacks(reply, result):
    assert lurking().play("Q1_BUSH", reply).attack(BLUE).result == result


def test_a_blind_shot_is_offered_by_where_he_was_last_seen_and_judged_by_where_he_is():
    crept_off = lane(lee_sin(Q=1, at=(3, 12)), lee_sin(at=(20, 5))).where(RED, at=(18, 5))
    turn = crept_off.play("Q1_BUSH", "BUSH_IN")

    assert (turn.attack().result, turn.red.hidden) == ("missed", True)
    assert "Q1_BUSH" not in lurking(lee_sin(Q=1, at=(10, 12))).choices()


def test_the_mark_of_sonic_wave_reveals_him_until_the_dash_is_gone():
    turn = lurking().play("Q1_BUSH", "BUSH_IN")

    assert (turn.red.hidden, "Q2_CAST" in turn.choices()) == (False, True)
    assert turn.play(None, "BUSH_IN").red.hidden


def test_a_hidden_champion_caught_by_an_area_attack_is_revealed():
    turn = lurking(lee_sin(E=1)).play("CS_PUSH+E1_CAST", "BUSH_IN")

    assert (turn.attack().result, turn.red.hidden) == ("hit", False)


def beside_a_dying_wave(blue, red, patch=None):
    return lane(blue, red, patch=patch).with_waves(red=[wave(30, melee=(1, 1, 1), casters=())])


@pytest.mark.parametrize(("y", "cs"), [(5, 0), (6, 3)])
def test_a_minion_killed_from_a_bush_gives_experience_but_no_cs_or_gold(y, cs):
    start = beside_a_dying_wave(lee_sin(E=1, at=(31, y)), lee_sin(at=(33, 12)))
    turn = start.play("E1_CAST", "MV_DODGE")

    assert (turn.minion_health(RED), turn.blue.level_progress > 0) == ([], True)
    assert turn.blue.cs == start.forecast()["E1_CAST"].last_hits == cs
    assert (turn.blue.gold > turn.red.gold) == bool(cs)


def test_a_farmer_thrown_into_a_bush_keeps_his_last_hit():
    short_kick = patch_with({"champions.lee_sin.skills.R.amounts.knockback.base": [400]})
    start = beside_a_dying_wave(lee_sin(level=6, at=(23, 12)), lee_sin(R=1, at=(23, 18)), short_kick)
    turn = start.play("CS_SAFE", "R_CAST")

    assert (turn.blue.at, turn.blue.cs > 0) == ((23, 4), True)
