from random import Random

import pytest

import engine
from engine import BLUE, RED
from engine.bots import DIFFICULTIES, STYLES, bot_named, turn_random
from engine.bots.duel import play_out
from engine.model.events import MissedCs
from tests.engine.battle import face_off, lane, lee_sin

BOTS = [
    *DIFFICULTIES,
    "easy:lurker",
    "normal:pusher",
    "hard:diver",
    "one-turn",
    "random",
    "habit:Q2_CAST,Q1_CAST,CS_SAFE",
]


def match(blue, red, seed=1):
    return list(play_out(engine.new_match("quick"), bot_named(blue), bot_named(red), Random(seed)))


def decide(name, position, seed=1):
    return bot_named(name).decide(position.view(BLUE), BLUE, turn_random(seed, position.state.turn))


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_plays_legally_and_the_same_seed_gives_the_same_match(name):
    turns = match(name, "random")

    assert all(engine.resolve(turn.before, turn.report.blue, turn.report.red) == turn for turn in turns)
    assert turns == match(name, "random")


def test_another_seed_gives_another_match():
    assert match("random", "random", 1) != match("random", "random", 2)


@pytest.mark.parametrize("name", BOTS)
def test_a_secret_changes_no_decision(name):
    hidden = lane(lee_sin(Q=1, E=1), lee_sin(at=(30, 5)))
    pairs = [(hidden, hidden.where(RED, hp=1, at=(42, 2))), (face_off(5), face_off(5).learn(RED, "E"))]

    for seed in range(4):
        assert [decide(name, plain, seed) for plain, _ in pairs] == [
            decide(name, each, seed) for _, each in pairs
        ]


@pytest.mark.parametrize("name", ["normal", "hard"])
def test_a_good_bot_takes_a_sure_kill(name):
    start = lane(lee_sin(E=1, at=(52, 12)), lee_sin(hp=5, at=(57, 12), spells=("ignite", "barrier")))
    decision = decide(name, start)

    assert start.play(decision.choice, "RETREAT").result == (BLUE, "kill")


def test_the_normal_bot_backs_off_in_danger():
    assert decide("normal", face_off(5, lee_sin(hp=200))).choice.startswith("RETREAT")


def test_a_bot_spends_its_points_and_its_gold():
    decision = decide("normal", lane(lee_sin(level=3, gold=1000, at=(5, 12))).play("RECALL", None, times=3))

    assert (decision.learn, decision.buy) == (("Q", "E", "W"), ("serrated_dirk",))


@pytest.mark.parametrize("game_format", ["standard", "quick"])
def test_a_careful_farmer_left_alone_takes_nine_minions_in_ten(game_format):
    turn, missed = lane(game_format=game_format), 0
    while not turn.state.outcome:
        turn = turn.play(engine.farming_choice(turn.view(BLUE), BLUE), "RETREAT")
        missed += sum(event.count for event in turn.events(MissedCs, BLUE))

    assert turn.blue.cs / (turn.blue.cs + missed) >= 0.9


@pytest.mark.parametrize(
    ("style", "intent"),
    [
        ("farmer", ("CS_SAFE", "WAIT")),
        ("pusher", "CS_PUSH"),
        ("poker", "HARASS_POS"),
        ("lurker", "BUSH_IN"),
        ("diver", ("PRESS", "ALL_IN")),
    ],
)
@pytest.mark.parametrize("difficulty", ["easy", "normal"])
def test_each_rival_does_his_own_thing_more_than_any_other_rival(difficulty, style, intent):
    def share(name):
        turns = [turn for seed in range(2) for turn in match(f"{difficulty}:{name}", "habit:CS_SAFE", seed)]
        return sum(turn.report.blue.startswith(intent) for turn in turns) / len(turns)

    assert max(STYLES, key=share) == style


@pytest.mark.parametrize("name", ["hard:jungler", "random:diver", "hard:", "expert"])
def test_an_unknown_bot_is_named_in_the_error(name):
    with pytest.raises(engine.RuleError, match=name):
        bot_named(name)
