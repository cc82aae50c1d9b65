from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

import engine
from engine import Call
from engine.bots import DIFFICULTIES, STYLES, bot_named
from engine.bots.duel import play_out
from matches.core.remarks import Remarks
from matches.story import LANGUAGES, remark
from matches.story.book import book
from tests.story.matches import played, witnessed

TURNS = range(1, 201)
CHARACTERS = (*DIFFICULTIES, *STYLES)


def quiet_turn(reply="RETREAT", state=None):
    turn = engine.resolve(state or engine.new_match("quick"), "RETREAT", reply)
    return turn.report, engine.frame(turn.after)


def topics(choice, bet, *, character="hard", **turn):
    """What the red bot says of one turn, for each number that the turn might have had."""
    report, frame = quiet_turn(**turn)
    fresh = Remarks(character, "red")
    return [fresh.after(replace(report, turn=turn, blue=choice), frame, (), bet).topic for turn in TURNS]


def through(character, turns):
    """The red bot's remarks after each report, frame, calls and bet."""
    remarks = Remarks(character, "red")
    return [remarks := remarks.after(*turn) for turn in turns]


def watching(character, turns):
    return through(character, ((turn.report, engine.frame(turn.after), (), None) for turn in turns))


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
    report, frame = quiet_turn()
    turns = [(replace(report, turn=turn, blue=choice), frame, (), choice) for turn in TURNS]

    said = about_bets(each.topic for each in through("hard", turns))

    assert set(said.values()) == {f"read.{kind}"}
    assert f"bots.hard.lines.read.{kind}" in book("ko")
    assert len(said) < len(TURNS) / 3
    assert all(later - earlier > 1 for earlier, later in pairwise(said))


def test_a_lost_bet_is_rarely_admitted():
    said = about_bets(topics("PRESS", "CS_SAFE"))

    assert set(said.values()) == {"baited"}
    assert len(said) < len(TURNS) / 6


@pytest.mark.parametrize("bet", [None, "WAIT+POTION"])
def test_without_a_bet_or_with_a_near_miss_nothing_is_claimed(bet):
    assert not about_bets(topics("WAIT", bet))


@pytest.mark.parametrize("bet", ["BUSH_IN", "PRESS"])
def test_a_bot_says_nothing_of_a_choice_that_it_could_not_see(bet):
    hiding = engine.resolve(engine.new_match("quick"), "BUSH_IN", "WAIT").after
    report, frame = witnessed(engine.resolve(hiding, "BUSH_IN", "RETREAT"), "blue")

    said = through("hard", ((replace(report, turn=turn), frame, (), bet) for turn in TURNS))

    assert report.blue == "BUSH_IN"
    assert not about_bets(each.topic for each in said)


def test_remarks_need_nothing_that_a_spectator_cannot_see():
    turns = [turn for seed in range(12) for turn in played(seed)]

    public = through("lurker", ((*witnessed(turn, None), (), None) for turn in turns))

    assert any(turn.report.unseen for turn in turns)
    assert watching("lurker", turns) == public


def test_the_lurker_speaks_on_her_way_into_the_bush_and_not_from_it():
    hiding = engine.resolve(engine.new_match("quick"), "WAIT", "BUSH_IN").after

    assert set(topics("WAIT", "WAIT", character="lurker", reply="BUSH_IN")) == {None, "own.hiding"}
    assert set(topics("WAIT", "WAIT", character="lurker", reply="BUSH_IN", state=hiding)) == {None}


@pytest.mark.parametrize("style", STYLES)
def test_a_rival_talks_of_its_own_style_in_real_matches_without_chattering(style):
    lines, said = book("en").section(f"bots.{style}.lines", count=6), []
    for seed, player in enumerate(("easy", "habit:RETREAT", "habit:HARASS_POS", "random")):
        bots = bot_named(player), bot_named(f"normal:{style}")
        said += [
            each.topic for each in watching(style, play_out(engine.new_match("quick"), *bots, Random(seed)))
        ]

    assert {topic for topic in lines if topic.startswith("own.")} <= set(said) <= {None, *lines}
    assert said.count(None) > len(said) / 2


@pytest.mark.parametrize("character", CHARACTERS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_character_names_what_the_player_keeps_doing_and_then_counts_it(character, language):
    report, frame = quiet_turn()

    said = through(
        character, ((replace(report, turn=turn, blue="MV_DODGE"), frame, (), None) for turn in range(1, 11))
    )

    assert {turn: each.topic for turn, each in enumerate(said, 1) if each.topic} == {
        3: "read.dodge",
        6: "again",
        10: "again",
    }
    lines = [remark(language, said[turn - 1], "code") for turn in (3, 6, 10)]
    assert "6" in lines[1]
    assert "10" in lines[2]
    assert lines[1].replace("6", "10") != lines[2]


@pytest.mark.parametrize(
    ("verdict", "expected"),
    [("kept", [None, None, "call.honest"]), ("bluffed", ["call.unmoved", "call.unmoved", "call.liar"])],
)
def test_three_announcements_in_a_row_make_a_reputation(verdict, expected):
    report, frame = quiet_turn()
    calls = (Call("blue", "announce", "in", verdict),)

    said = through(
        "easy", ((replace(report, blue=each), frame, calls, None) for each in ("WAIT", "PRESS", "WAIT"))
    )

    assert [each.topic for each in said] == expected
