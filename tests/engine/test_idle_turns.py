"""Turns on which nothing can happen, and what "keep farming" lets pass in the longer formats."""

import pytest

import engine
from engine import BLUE, RED
from tests.engine.battle import lane, lee_sin, wave


def idle(turn):
    return engine.idle_choice(turn.view(BLUE), BLUE, engine.witnessed(turn.report, BLUE))


def interruption(turn):
    return engine.interruption(turn.view(BLUE), BLUE, engine.witnessed(turn.report, BLUE))


def at_the_tower(red=None, **options):
    return lane(lee_sin(Q=1, at=(3, 12)), red or lee_sin(Q=1), **{"minions": "none", **options})


def alone(turns=4, at=(23, 12), **options):
    return lane(lee_sin(Q=1, at=at), lee_sin(Q=1), **{"minions": "none", **options}).where(RED, away=turns)


def test_a_recall_that_nobody_can_reach_goes_on_until_the_shop():
    turns = [at_the_tower().play("RECALL", "WAIT", times) for times in (1, 2, 3)]

    assert [idle(each) for each in turns] == ["RECALL", "RECALL", None]
    assert engine.is_shopping(turns[-1].state, BLUE)


def test_a_wait_in_an_empty_lane_goes_on_until_the_turn_before_the_opponent_is_back():
    assert [idle(alone().play("WAIT", "WAIT", times)) for times in (1, 2, 3, 4)] == [
        "WAIT",
        "WAIT",
        None,
        None,
    ]


@pytest.mark.parametrize(
    "turn",
    [
        pytest.param(at_the_tower(lee_sin(Q=1, at=(30, 12))).play("RECALL", "PRESS"), id="in reach"),
        pytest.param(at_the_tower().play("RECALL", "BUSH_IN"), id="vanished"),
        pytest.param(at_the_tower().play("RECALL", "BUSH_IN", 2), id="hidden"),
        pytest.param(at_the_tower(lee_sin()).play("RECALL", "WAIT"), id="their skill point"),
        pytest.param(at_the_tower(lee_sin(Q=1, at=(50, 12))).play("RECALL", "RECALL"), id="their recall"),
        pytest.param(at_the_tower().where(BLUE, level=2).play("RECALL", "WAIT"), id="a skill point"),
        pytest.param(alone(minions="wave").play("WAIT", "WAIT"), id="minions"),
        pytest.param(alone().play("MV_DODGE", "WAIT"), id="another choice"),
        pytest.param(alone().with_waves(blue=[wave(50)]).play("WAIT", "WAIT"), id="their tower"),
        pytest.param(alone(at=(3, 12)).with_waves(blue=[wave(3)]).play("WAIT", "WAIT"), id="a recall"),
    ],
)
def test_a_turn_with_anything_to_decide_is_not_idle(turn):
    assert idle(turn) is None


@pytest.mark.parametrize(("game_format", "choice"), [("quick", "RECALL"), ("brawl", None)])
def test_the_brawl_has_no_idle_turns(game_format, choice):
    start = lane(game_format=game_format, minions="none").where(BLUE, at=(3, 12))
    for side in (BLUE, RED):
        while slot := engine.recommended_skill(start.state, side):
            start = start.learn(side, slot)

    assert idle(start.play("RECALL", "RETREAT")) == choice


@pytest.mark.parametrize(("game_format", "reason"), [("standard", None), ("brawl", "threat")])
def test_only_the_brawl_stops_farming_for_a_skillshot_that_a_minion_took(game_format, reason):
    turn = lane(red=lee_sin(Q=1), game_format=game_format).play(None, "Q1_CAST")

    assert (turn.attack(RED).result, interruption(turn)) == ("blocked", reason)


def test_farming_stops_before_the_enemy_tower_and_not_again_under_it():
    outside = alone().with_waves(blue=[wave(31)]).play("WAIT", "WAIT")
    inside = outside.play("WAIT", "WAIT")

    assert (interruption(outside), interruption(inside)) == ("tower", None)


@pytest.mark.parametrize(("hp", "reason"), [(600, None), (250, "damage")])
def test_a_burn_stops_farming_again_only_below_half_health(hp, reason):
    burning = lane(lee_sin(hp=hp), lee_sin(at=(30, 12))).play("WAIT", "IGNITE")
    tick = burning.play(None, "RETREAT")

    assert tick.blue.hp < burning.blue.hp
    assert (interruption(burning), interruption(tick)) == ("damage", reason)
