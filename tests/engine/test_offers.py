import pytest

from engine import BLUE, RED, RuleError
from tests.engine.battle import FULL_KIT, face_off, lane, lee_sin, patch_with, wave


def test_the_first_menu_of_a_match():
    assert set(lane().choices()) == {
        *("WAIT", "CS_PUSH", "PRESS", "HARASS_POS", "ALL_IN", "MV_DODGE", "RETREAT", "BUSH_IN"),
        *("FLASH", "WAIT+POTION", "ALL_IN+POTION", "RETREAT+POTION"),
    }


@pytest.mark.parametrize(
    ("choice", "farthest"),
    [
        ("Q1_CAST", 24),
        ("ALL_IN", 23),
        ("E1_CAST", 9),
        ("ALL_IN+E1_CAST", 9),
        ("R_CAST", 8),
        ("IGNITE", 8),
        ("AA_CHAMP", 3),
    ],
)
def test_an_attack_is_offered_up_to_its_range(choice, farthest):
    assert choice in face_off(farthest, lee_sin(**FULL_KIT)).choices()
    assert choice not in face_off(farthest + 1, lee_sin(**FULL_KIT)).choices()


@pytest.mark.parametrize(
    ("choice", "offered_at", "not_at"),
    [
        ("PRESS", (30, 12), (31, 12)),
        ("CS_PUSH", (21, 12), (20, 12)),
        ("MV_DODGE", (10, 6), (10, 5)),
        ("MV_DODGE", (10, 18), (10, 19)),
        ("BUSH_IN", (11, 12), (10, 12)),
        ("BUSH_OUT", (18, 5), (17, 5)),
        ("WAIT", (17, 5), (18, 5)),
        ("AA_TOWER", (37, 12), (36, 12)),
        ("RECALL", (18, 12), (19, 12)),
        ("W1_MINION", (11, 12), (10, 12)),
    ],
)
def test_a_choice_depends_on_where_he_stands(choice, offered_at, not_at):
    assert choice in lane(lee_sin(W=1, at=offered_at)).choices()
    assert choice not in lane(lee_sin(W=1, at=not_at)).choices()


@pytest.mark.parametrize(("at", "offered"), [((13, 12), {"CS_SAFE"}), ((12, 12), {"WAIT"}), ((23, 5), set())])
def test_a_low_minion_is_offered_within_half_a_move_of_the_spot_and_outside_a_bush(at, offered):
    start = lane(lee_sin(at=at)).with_waves(red=[wave(30, melee=(100,))])

    assert set(start.choices()) & {"CS_SAFE", "WAIT"} == offered


def test_any_enemy_minion_nearby_allows_pushing():
    start = lane(lee_sin(at=(48, 12))).with_waves(red=[wave(30), wave(49)])

    assert "CS_PUSH" in start.choices()


def test_a_skill_needs_its_energy():
    assert "Q1_CAST" in lane(lee_sin(Q=1, energy=50)).choices()
    assert "Q1_CAST" not in lane(lee_sin(Q=1, energy=49)).choices()


def test_a_four_turn_cooldown_begun_on_turn_one_ends_on_turn_five():
    start = face_off(14, lee_sin(Q=1)).play("Q1_CAST", "MV_DODGE")

    assert "Q1_CAST" not in start.idle(2).choices()
    assert "Q1_CAST" in start.idle(3).choices()


@pytest.mark.parametrize(
    ("action", "ids"),
    [
        ("Q1_CAST", {"Q1_CAST", "ALL_IN+Q1_CAST"}),
        ("E1_CAST", {"E1_CAST", "ALL_IN+E1_CAST", "CS_PUSH+E1_CAST"}),
        ("R_CAST", {"R_CAST", "ALL_IN+R_CAST"}),
        ("IGNITE", {"IGNITE", "ALL_IN+IGNITE"}),
        ("AA_CHAMP", {"AA_CHAMP"}),
        ("W1_MINION", {"W1_MINION"}),
        ("W1_SELF", {"WAIT+W1_SELF", "ALL_IN+W1_SELF", "RETREAT+W1_SELF"}),
    ],
)
def test_an_action_pairs_only_with_its_stances(action, ids):
    assert {
        each for each in face_off(2, lee_sin(**FULL_KIT), minions="wave").choices() if action in each
    } == ids


def test_a_ranged_champion_kites_with_one_swing():
    patch = patch_with({"champions.lee_sin.ranged": True, "champions.lee_sin.attack_range": 600})
    turn = face_off(10, patch=patch).where(BLUE, swing_carry=999).play("HARASS_POS+AA_CHAMP", "MV_DODGE")

    assert turn.attack().swings == 1
    assert turn.blue.at[0] < 25


def test_a_choice_that_is_not_offered_is_refused():
    with pytest.raises(RuleError, match="red is not offered 'Q1_CAST'"):
        lane().play("WAIT", "Q1_CAST")


@pytest.mark.parametrize(
    ("blue", "choice"),
    [
        (lee_sin(), "WAIT"),
        (lee_sin(hp=242), "WAIT"),
        (lee_sin(hp=241), "RETREAT"),
        (lee_sin(at=(41, 12)), "WAIT"),
        (lee_sin(at=(42, 12)), "RETREAT"),
        (lee_sin(at=(23, 5)), "WAIT"),
    ],
)
def test_a_player_out_of_time_waits_unless_he_is_in_danger(blue, choice):
    assert lane(blue).idle().report.blue == choice


def test_a_player_out_of_time_takes_no_last_hit():
    start = lane().with_waves(blue=[wave(30, melee=(100,))])

    assert "CS_SAFE" in start.choices(RED)
    assert start.idle().red.cs == 0
