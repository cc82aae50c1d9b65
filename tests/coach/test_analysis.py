"""Single turns whose verdict is plain."""

from random import Random

import pytest

import engine
from engine import BLUE, RED, Loadout
from engine.bots import bot_named
from engine.bots.duel import play_out
from engine.coach import ERRORS, Step, accuracy
from matches.coach.words import Coach
from tests.coach.reviewed import review_of, step, steps_of
from tests.engine.battle import lane, lee_sin, patch_with


def review(position, blue, red):
    state = position.state
    return review_of([step(state, engine.resolve(state, blue, red))], state.patch, work=3000)[0]


def said(position, found):
    champions = position.state.blue.champion.id, position.state.red.champion.id
    return Coach("en", position.state.patch, *champions).verdict(found, BLUE)


def test_walking_under_the_tower_to_die_is_a_mistake_that_names_the_tower():
    position = lane(lee_sin(Q=1, hp=250, at=(40, 12)), lee_sin(Q=1, at=(10, 12), hp=250), minions="none")

    found = review(position, "AA_TOWER", "WAIT")

    assert (found.blue.verdict, found.after) == ("mistake", 0)
    assert said(position, found).happened.startswith("The enemy tower alone dealt")
    assert said(position, found).happened.endswith("That gave away the kill.")


def test_a_player_who_hides_and_is_killed_reads_that():
    position = lane(lee_sin(Q=1, hp=40, at=(30, 5)), lee_sin(Q=1, hp=40, at=(36, 12)))

    found = review(position, "BUSH_IN", "Q1_BUSH")

    assert found.blue.verdict in ERRORS
    assert (found.after, found.blue.reason.kind, found.blue.reason.ending) == (0, "found", "kill")
    assert "Staying in the bush" in said(position, found).happened


def test_flash_at_nothing_is_a_wasted_spell():
    position = lane(Loadout("garen"), Loadout("garen"), game_format="brawl", minions="none")

    found = review(position, "FLASH", "WAIT")

    assert found.blue.verdict in ERRORS
    assert (found.blue.reason.kind, found.blue.reason.action) == ("wasted_spell", "FLASH")


def test_passing_up_the_last_cs_is_a_missed_win():
    position = lane(Loadout("ashe", cs=27), Loadout("ashe", cs=26), game_format="brawl")

    found = review(position, "RETREAT", "CS_SAFE")

    assert (found.blue.verdict, found.blue.reason.kind, found.blue.better_after) == (
        "mistake",
        "missed_win",
        100,
    )


def test_letting_a_forced_win_go_is_not_put_down_to_the_guess():
    position = lane(Loadout("ashe", cs=27), Loadout("ashe", cs=26), game_format="brawl")

    found = review(position, "RETREAT", "CS_SAFE")

    assert found.blue.choice_cost == found.before - found.after > 0


def test_a_player_is_judged_by_what_they_could_see():
    hidden = lane(lee_sin(Q=1), lee_sin(Q=1, at=(30, 5)))

    plain, secretly_dying = (review(each, "WAIT", "BUSH_IN") for each in (hidden, hidden.where(RED, hp=1000)))

    assert (plain.blue.loss, plain.blue.table) == (secretly_dying.blue.loss, secretly_dying.blue.table)
    assert secretly_dying.blue.verdict not in {"mistake", "gamble"}
    assert plain.red != secretly_dying.red


def test_the_better_player_is_more_accurate():
    state = engine.new_match("quick")
    turns = list(play_out(state, bot_named("hard"), bot_named("random"), Random(3)))

    reviews = review_of(steps_of(state, turns), state.patch, work=0)

    assert accuracy(reviews, BLUE) > accuracy(reviews, RED) + 15


def test_skill_points_purchases_and_timeouts_are_followed():
    home = lane(lee_sin(level=3, gold=500, at=(5, 12))).play("RECALL", None, times=3)
    turn = engine.resolve(home.learn(BLUE, "W").buy(BLUE, "boots").state, "WAIT", None)
    stored = Step(engine.dump_state(home.state), engine.dump_state(turn.after), "WAIT", None)

    (found,) = review_of([stored], home.state.patch, work=0)

    assert found.blue.verdict == "forced"
    assert found.red.verdict == "late" or found.red.timed_out
    assert accuracy([found], BLUE) is None


def test_a_turn_that_todays_rules_play_differently_is_not_judged():
    position = lane()
    stored = step(position.state, engine.resolve(position.state, "WAIT", "WAIT"))

    with pytest.raises(engine.RuleError, match="other rules"):
        review_of([stored], patch_with({"gold_per_second": 3}))
