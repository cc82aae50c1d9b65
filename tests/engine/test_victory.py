import pytest

from engine import BLUE, RED, RuleError
from tests.engine.battle import face_off, lane, lee_sin, wave

LOW = {"melee": (1,)}


@pytest.mark.parametrize(("game_format", "cs"), [("standard", 100), ("quick", 30)])
def test_the_last_hit_that_reaches_the_goal_wins(game_format, cs):
    def farm_from(count):
        start = lane(lee_sin(cs=count), game_format=game_format).with_waves(red=[wave(30, **LOW)])
        return start.play("CS_SAFE", "WAIT").result

    assert (farm_from(cs - 2), farm_from(cs - 1)) == ((None, None), (BLUE, "cs"))


@pytest.mark.parametrize(
    ("game_format", "level", "tower_hp", "limit"), [(None, 1, 2200, 400), ("quick", 3, 750, 130)]
)
def test_a_format_sets_the_start_and_the_turn_limit(game_format, level, tower_hp, limit):
    start = lane(game_format=game_format)

    assert (start.blue.level, start.red.tower_hp) == (level, tower_hp)
    assert start.on_turn(limit - 1).idle().result == (None, None)
    assert start.on_turn(limit).idle().result == ("draw", "turn_limit")


def test_a_kill_outranks_a_tower():
    start = lane(lee_sin(at=(50, 12), hp=1), lee_sin(tower_hp=1))

    assert start.play("AA_TOWER", "WAIT").result == (RED, "kill")


def test_a_tower_outranks_cs():
    start = lane(lee_sin(at=(50, 12)), lee_sin(tower_hp=1, cs=99)).with_waves(blue=[wave(30, **LOW)])
    turn = start.play("AA_TOWER", "CS_SAFE")

    assert (turn.red.cs, turn.result) == (100, (BLUE, "tower"))


@pytest.mark.parametrize(("red_cs", "winner"), [(0, "draw"), (1, RED)])
def test_a_double_kill_goes_to_the_tie_rules(red_cs, winner):
    turn = face_off(2, lee_sin(hp=1), lee_sin(hp=1, cs=red_cs)).play("AA_CHAMP", "AA_CHAMP")

    assert turn.result == (winner, "kill")


@pytest.mark.parametrize(
    ("blue", "red"),
    [
        (lee_sin(cs=1, tower_hp=1, hp=1), lee_sin()),
        (lee_sin(hp=1), lee_sin(tower_hp=2199)),
        (lee_sin(hp=600), lee_sin(level=18, hp=1500)),
    ],
)
def test_a_tie_goes_to_cs_then_tower_health_then_the_share_of_health(blue, red):
    assert lane(blue, red).on_turn(400).idle().result == (BLUE, "turn_limit")


def test_a_finished_match_offers_and_takes_nothing():
    over = lane().on_turn(400).idle()

    assert (over.choices(), over.forecast()) == ([], {})
    with pytest.raises(RuleError, match="the match is over"):
        over.idle()
