import pytest

from engine import BLUE, RED
from engine.model.events import Attack
from tests.engine.battle import FULL_KIT, face_off, lane, lee_sin, near, wave

ATTACKS = {"skillshot": "Q1_CAST", "area": "E1_CAST", "targeted": "R_CAST", "spell": "IGNITE"}
FARMED_OUT = wave(30, melee=(100, 465, 465))

# The target's choice, and what a skillshot, an area attack and a targeted attack do to the target.
TABLE = [
    ("CS_SAFE", "blocked", "hit", "hit"),
    ("WAIT", "blocked", "hit", "hit"),
    ("CS_PUSH", "blocked", "hit", "hit"),
    ("CS_PUSH+E1_CAST", "blocked", "hit", "hit"),
    ("HARASS_POS", "blocked", "hit", "hit"),
    ("PRESS", "hit", "hit", "hit"),
    ("ALL_IN", "hit", "hit", "hit"),
    ("Q1_CAST", "hit", "hit", "hit"),
    ("E1_CAST", "hit", "hit", "hit"),
    ("MV_DODGE", "missed", "hit", "hit"),
    ("RETREAT", "missed", "missed", "missed"),
    ("BUSH_IN", "missed", "missed", "missed"),
    ("FLASH", "missed", "missed", "missed"),
    ("W1_MINION", "missed", "missed", "missed"),
]


@pytest.mark.parametrize("delivery", ATTACKS)
@pytest.mark.parametrize(("reply", "skillshot", "area", "targeted"), TABLE)
def test_the_reply_decides_an_attack_from_seven_cells(delivery, reply, skillshot, area, targeted):
    start = lane(lee_sin(**FULL_KIT, at=(30, 12)), lee_sin(**FULL_KIT))
    if reply == "CS_SAFE":
        start = start.with_waves(blue=[FARMED_OUT])

    turn = start.play(ATTACKS[delivery], reply)

    assert turn.attack().result == {"skillshot": skillshot, "area": area}.get(delivery, targeted)


@pytest.mark.parametrize(
    ("reply", "result"),
    [
        *((reply, "hit") for reply in ("WAIT", "CS_PUSH", "HARASS_POS", "ALL_IN", "AA_CHAMP", "MV_DODGE")),
        *((reply, "missed") for reply in ("RETREAT", "BUSH_IN", "FLASH", "W1_MINION")),
    ],
)
def test_the_reply_decides_a_basic_attack(reply, result):
    turn = lane(lee_sin(at=(35, 12)), lee_sin(W=1)).play("AA_CHAMP", reply)

    assert turn.attack().result == result


@pytest.mark.parametrize("attack", ATTACKS.values())
@pytest.mark.parametrize(
    ("reply", "blue_at", "red_at"),
    [
        ("AA_TOWER", (12, 12), (8, 12)),
        ("RECALL", (45, 12), (50, 12)),
        ("AA_CHAMP", (30, 12), (32, 12)),
        ("RETREAT", (52, 12), (57, 12)),
        ("BUSH_OUT", (30, 5), (34, 5)),
        ("BUSH_IN", (30, 5), (34, 5)),
    ],
)
def test_everything_hits_one_who_is_busy_or_has_nowhere_to_go(attack, reply, blue_at, red_at):
    turn = lane(lee_sin(**FULL_KIT, at=blue_at), lee_sin(at=red_at)).play(attack, reply)

    assert turn.attack().result == "hit"


def test_a_blocked_skillshot_damages_the_minion_and_not_the_farmer():
    start = lane(lee_sin(Q=1))
    turn = start.play("Q1_CAST", "WAIT")

    assert turn.red.hp == turn.before.red.hp
    assert sum(turn.minion_health(RED)) == near(sum(start.idle().minion_health(RED)) - 66.5)


@pytest.mark.parametrize("reply", ["WAIT", "HARASS_POS"])
def test_there_is_no_cover_without_minions(reply):
    assert face_off(14, lee_sin(Q=1)).play("Q1_CAST", reply).attack().result == "hit"


@pytest.mark.parametrize(("head", "result"), [(38, "blocked"), (40, "hit")])
def test_cover_ends_at_eight_cells(head, result):
    # Red's spot is 7 cells behind the front, which is midway between the waves.
    start = lane(lee_sin(Q=1)).with_waves(blue=[wave(9)], red=[wave(head, melee=(465,), casters=())])

    assert start.play("Q1_CAST", "WAIT").attack().result == result


def test_minions_do_not_screen_a_harasser_who_is_off_their_line():
    start = lane(lee_sin(Q=1, at=(23, 6)), lee_sin(at=(37, 6)))

    assert start.play("Q1_CAST", "HARASS_POS").attack().result == "hit"


@pytest.mark.parametrize(
    ("attack", "gap", "result"),
    [("E1_CAST", 3, "hit"), ("E1_CAST", 4, "missed"), ("R_CAST", 2, "hit"), ("R_CAST", 3, "missed")],
)
def test_a_runner_is_hit_if_a_third_of_his_move_leaves_him_in_range(attack, gap, result):
    assert face_off(gap, lee_sin(**FULL_KIT)).play(attack, "RETREAT").attack().result == result


def test_an_area_attack_on_the_wave_hits_one_who_runs_into_it():
    start = lane(lee_sin(E=1), lee_sin(at=(44, 12)))

    assert "E1_CAST" not in start.choices()
    assert start.play("CS_PUSH+E1_CAST", "ALL_IN").attack().result == "hit"


def test_an_area_attack_on_the_wave_is_no_attack_on_a_distant_champion():
    turn = lane(lee_sin(E=1), lee_sin(at=(50, 12))).play("CS_PUSH+E1_CAST", "RECALL")

    assert turn.events(Attack, BLUE) == []


def test_two_skillshots_both_land():
    turn = lane(lee_sin(Q=1), lee_sin(Q=1)).play("Q1_CAST", "Q1_CAST")

    assert turn.attack(BLUE).damage == turn.attack(RED).damage == near(48.897)


def test_all_in_does_not_catch_an_equally_fast_runner():
    assert face_off(2).play("ALL_IN", "RETREAT").attack().result == "missed"


def test_all_in_catches_a_runner_with_boots():
    assert face_off(2, lee_sin(items=("boots",))).play("ALL_IN", "RETREAT").attack().result == "hit"


def test_all_in_catches_a_runner_whose_road_ends():
    turn = lane(lee_sin(at=(40, 12)), lee_sin(at=(45, 12))).play("ALL_IN", "RETREAT")

    assert turn.attack().result == "hit"


@pytest.mark.parametrize("escape", ["FLASH", "W1_MINION", "BUSH_IN"])
def test_all_in_ends_where_one_who_slipped_away_began(escape):
    turn = lane(red=lee_sin(W=1)).play("ALL_IN", escape)

    assert (turn.attack().result, turn.blue.at) == ("missed", (37, 12))
