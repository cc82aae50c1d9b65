from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

import engine
from engine.bots import STYLES, bot_named
from engine.bots.duel import play_out
from matches.story.banter import Banter, occasion
from matches.story.book import book
from tests.story.matches import played, witnessed

TURNS = range(1, 201)


def topics(choice, called, *, character="hard", reply="RETREAT", state=None):
    """What the red bot says of one turn, for each number that the turn might have had."""
    report, frame = witnessed(engine.resolve(state or engine.new_match("quick"), "RETREAT", reply), "blue")
    return [
        occasion(character, "red", replace(report, turn=turn, blue=choice), frame, called) for turn in TURNS
    ]


def about_bets(said):
    return {turn: topic for turn, topic in enumerate(said) if topic and topic.startswith(("read", "baited"))}


@pytest.mark.parametrize(
    ("choice", "kind"),
    [
        ("CS_SAFE", "cover"),
        ("WAIT+POTION", "cover"),
        ("CS_PUSH+E1_CAST", "push"),
        ("PRESS", "forward"),
        ("Q1_CAST", "q"),
        ("MV_DODGE", "dodge"),
        ("RETREAT", "retreat"),
        ("BUSH_IN", "bush"),
        ("ALL_IN+Q1_CAST", "all_in"),
        ("E1_CAST", "other"),
    ],
)
def test_a_bet_that_came_off_is_named_now_and_then_and_never_twice_running(choice, kind):
    said = about_bets(topics(choice, choice))

    assert set(said.values()) == {f"read.{kind}"}
    assert f"bots.hard.lines.read.{kind}" in book("ko")
    assert len(said) < len(TURNS) / 3
    assert all(later - earlier > 1 for earlier, later in pairwise(said))


def test_a_lost_bet_is_rarely_admitted():
    said = about_bets(topics("PRESS", "CS_SAFE"))

    assert set(said.values()) == {"baited"}
    assert len(said) < len(TURNS) / 6


@pytest.mark.parametrize("called", [None, "WAIT+POTION"])
def test_without_a_bet_or_with_a_near_miss_nothing_is_claimed(called):
    assert not about_bets(topics("WAIT", called))


@pytest.mark.parametrize("called", ["BUSH_IN", "PRESS"])
def test_a_bot_says_nothing_of_a_choice_that_it_could_not_see(called):
    hiding = engine.resolve(engine.new_match("quick"), "BUSH_IN", "WAIT").after
    report, frame = witnessed(engine.resolve(hiding, "BUSH_IN", "RETREAT"), "blue")

    said = [occasion("hard", "red", replace(report, turn=turn), frame, called) for turn in TURNS]

    assert report.blue == "BUSH_IN"
    assert not about_bets(said)


def test_the_lurker_speaks_on_her_way_into_the_bush_and_not_from_it():
    hiding = engine.resolve(engine.new_match("quick"), "WAIT", "BUSH_IN").after

    assert set(topics("WAIT", "WAIT", character="lurker", reply="BUSH_IN")) == {None, "own.hiding"}
    assert set(topics("WAIT", "WAIT", character="lurker", reply="BUSH_IN", state=hiding)) == {None}


@pytest.mark.parametrize("style", STYLES)
def test_a_rival_talks_of_its_own_style_in_real_matches_without_chattering(style):
    lines, said = book("en").section(f"bots.{style}.lines"), []
    for seed, player in enumerate(("easy", "habit:RETREAT", "habit:HARASS_POS", "random")):
        bots = bot_named(player), bot_named(f"normal:{style}")
        turns = play_out(engine.new_match("quick"), *bots, Random(seed))
        said += [occasion(style, "red", *witnessed(turn, "blue")) for turn in turns]

    assert {topic for topic in lines if topic.startswith("own.")} <= set(said) <= {None, *lines}
    assert said.count(None) > len(said) / 2


def test_a_bot_speaks_first_and_last_and_only_now_and_then_between():
    banter, turns = Banter("ko", "easy", "red"), played(2)
    lines = [banter.line(*witnessed(turn, "blue")) for turn in turns]

    assert lines[-1] == banter.line(*witnessed(turns[-1], "blue")) is not None
    assert banter.line(None, engine.frame(turns[0].before))
    assert 1 < sum(map(bool, lines)) < len(lines) / 3
