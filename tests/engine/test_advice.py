"""The bots' forecasts, and "keep farming"."""

import pytest

import engine
from engine import BLUE, RED
from tests.engine.battle import face_off, lane, lee_sin, near, wave


def test_a_skillshots_forecast_gives_its_cost_damage_and_matchups():
    forecast = lane(lee_sin(Q=1)).forecast()["Q1_CAST"]

    assert (forecast.cost, forecast.damage, forecast.can_kill) == (50, near(48.897), False)
    assert set(forecast.beats) == {"PRESS", "ALL_IN"}
    assert {"WAIT", "MV_DODGE", "FLASH"} <= set(forecast.loses_to)


@pytest.mark.parametrize(("hp", "can_kill"), [(14, True), (15, False)])
def test_a_burn_can_kill_only_by_this_turns_share(hp, can_kill):
    forecast = face_off(5, red=lee_sin(hp=hp)).forecast()["IGNITE"]

    assert (forecast.burn, forecast.can_kill) == (70, can_kill)


def test_an_attack_on_the_wave_is_forecast_with_the_damage_to_one_who_comes_near():
    start = lane(lee_sin(E=1), lee_sin(Q=1, at=(47, 12)))

    assert start.forecast()["CS_PUSH+E1_CAST"].damage == near(114 / 1.32)


def test_a_forecast_warns_of_the_enemy_tower():
    marked = lane(lee_sin(Q=1, at=(37, 12)), lee_sin(at=(30, 12))).play("Q1_CAST", "ALL_IN").forecast()

    assert [marked[choice].under_tower for choice in ("RETREAT", "Q2_CAST", "AA_TOWER")] == [
        "no",
        "maybe",
        "yes",
    ]


def interruption(turn):
    return engine.interruption(turn.view(BLUE), BLUE, engine.witnessed(turn.report, BLUE))


@pytest.mark.parametrize(
    ("start", "reply", "reason"),
    [
        (lane(), "WAIT", None),
        (lane(), "CS_PUSH", None),
        (lane(), "MV_DODGE", None),
        (lane(red=lee_sin(at=(37, 5))), "BUSH_IN", None),
        (lane(), "ALL_IN", "damage"),
        (lane(), "PRESS", "threat"),
        (lane(red=lee_sin(Q=1)), "ALL_IN+Q1_CAST", "damage"),
        (lane(red=lee_sin(at=(37, 5))), "BUSH_OUT", "appeared"),
        (lane(), "BUSH_IN", "vanished"),
        (lane(red=lee_sin(at=(50, 12))), "RECALL", "opening"),
        (lane(red=lee_sin(at=(10, 12))), "AA_TOWER", "siege"),
        (lane().with_waves(blue=[wave(31)], red=[]), "RETREAT", "tower"),
        (lane().where(BLUE, experience=280_000), "WAIT", "level"),
    ],
)
def test_keeping_on_farming_stops_when_something_changes(start, reply, reason):
    assert interruption(start.play(None, reply)) == reason


def test_keeping_on_farming_takes_last_hits_and_leaves_a_bush():
    starts = [lane(), lane().idle(), lane(red=lee_sin(at=(37, 5)))]

    assert [engine.farming_choice(each.view(RED), RED) for each in starts] == ["WAIT", "CS_SAFE", "BUSH_OUT"]
