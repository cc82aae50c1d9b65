from random import Random

import pytest

import engine
from engine import BLUE, RED
from engine.bots import bot_named
from engine.bots.duel import play_out
from engine.coach import Step, accuracy, key_moments
from engine.coach.analysis import review_step, verdict_for
from tests.engine.battle import lane, lee_sin, patch_with


def step(before, turn):
    return Step(engine.dump_state(before), engine.dump_state(turn.after), turn.report.blue, turn.report.red)


def review(position, blue, red):
    return review_step(step(position.state, engine.resolve(position.state, blue, red)), position.state.patch)


def review_match(blue, red, seed=1):
    state, reviews = engine.new_match("quick"), []
    for turn in play_out(state, bot_named(blue), bot_named(red), Random(seed)):
        reviews.append(review_step(step(state, turn), state.patch))
        state = turn.after
    return reviews


@pytest.mark.parametrize(
    ("expected", "at_best", "got", "without_a_read", "verdict"),
    [
        (0.5, 0.5, 0.5, 0.5, "sound"),
        (0.5, 0.6, 0.4, 0.5, "outread"),
        (0.5, 0.6, 0.6, 0.5, "good_read"),
        (0.5, 0.5, 0.7, 0.7, "sound"),  # The opponent's blunder is no read by the player.
        (0.4, 0.45, 0.35, 0.5, "mistake"),
        (0.4, 0.6, 0.3, 0.5, "gamble"),
        (0.4, 0.6, 0.6, 0.5, "lucky"),
    ],
)
def test_verdicts_in_a_position_worth_a_half(expected, at_best, got, without_a_read, verdict):
    assert verdict_for(0.5, expected, at_best, got, without_a_read) == verdict


def test_a_lopsided_position_is_judged_on_its_own_scale_until_it_is_decided():
    assert verdict_for(0.1, 0.08, 0.09, 0.08, 0.1) == "mistake"
    assert verdict_for(0.01, 0.005, 0.005, 0.005, 0.01) == "decided"
    assert verdict_for(0.99, 0.5, 0.6, 0.5, 0.99) == "mistake"


def test_walking_under_the_tower_to_die_is_a_mistake():
    position = lane(lee_sin(Q=1, hp=250, at=(40, 12)), lee_sin(Q=1, at=(10, 12), hp=250), minions="none")

    found = review(position, "AA_TOWER", "WAIT")

    assert (found.blue.verdict, found.after) == ("mistake", 0)
    assert sum(found.blue.mix) == pytest.approx(1000, abs=5)


def test_a_player_is_judged_by_what_they_could_see():
    hidden = lane(lee_sin(Q=1), lee_sin(Q=1, at=(30, 5)))

    plain, secretly_dying = (review(each, "WAIT", "BUSH_IN") for each in (hidden, hidden.where(RED, hp=1000)))

    assert plain.blue == secretly_dying.blue
    assert plain.red != secretly_dying.red


def test_a_whole_match_has_three_moments_and_the_better_bot_is_more_accurate():
    reviews = review_match("hard", "random", seed=3)
    moments = key_moments(reviews)

    assert accuracy(reviews, BLUE) > accuracy(reviews, RED) + 15
    assert len(moments) == 3
    assert max(reviews, key=lambda each: abs(each.after - each.before)) in moments


def test_skill_points_purchases_and_timeouts_are_followed():
    home = lane(lee_sin(level=3, gold=500, at=(5, 12))).play("RECALL", None, times=3)
    turn = engine.resolve(home.learn(BLUE, "W").buy(BLUE, "boots").state, "WAIT", None)
    stored = Step(engine.dump_state(home.state), engine.dump_state(turn.after), "WAIT", None)

    found = review_step(stored, home.state.patch)

    assert (found.blue.verdict, found.red.verdict) == ("forced", "late")
    assert accuracy([found], RED) is None


def test_a_turn_that_todays_rules_play_differently_is_not_judged():
    position = lane()
    stored = step(position.state, engine.resolve(position.state, "WAIT", "WAIT"))

    with pytest.raises(engine.RuleError, match="other rules"):
        review_step(stored, patch_with({"gold_per_second": 3}))
