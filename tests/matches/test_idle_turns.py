"""A turn on which nothing can happen has one choice, which plays itself."""

from msgspec.structs import replace

import engine
from benchmarks.harness.table import Table, start_match_between
from benchmarks.harness.visitor import Visitor
from matches import service
from matches.core import records
from tests.matches.steps import choose, hurry, play, run_out_of_time, tamper

EMPTY_THE_LANE = "from tests.matches.test_idle_turns import empty_the_lane; empty_the_lane(edit)"


def empty_the_lane(edit, red_away=0):
    """Both stand at their towers, with their skill points spent."""
    for side in engine.SIDES:
        edit.state = engine.learn_recommended(edit.state, side)
        team = edit.state.team(side)
        champion = replace(team.champion, at=(3, 12), away=red_away * (side == "red"))
        edit.state = replace(edit.state, **{side: replace(team, waves=(), champion=champion, seen=None)})


def test_a_recall_against_a_bot_takes_one_click_and_stops_at_the_shop(server, visitor, path):
    hurry(server, path, f"{EMPTY_THE_LANE[:-1]}, red_away=5)")
    with Table(visitor, path) as table:
        table.play("RECALL")
        assert (table.choices, "저절로" in table.received[-1]) == (["RECALL"], True)

        table.until_text("data-buy")

        assert table.turn == 4


def test_between_people_an_idle_turn_never_offers_another_choice(server):
    host, friend = Visitor(server), Visitor(server)
    path = start_match_between(host, friend)
    hurry(server, path, EMPTY_THE_LANE)
    with Table(host, path) as blue, Table(friend, path) as red:
        blue.send(choice="RECALL")
        red.play("RETREAT")
        blue.until(lambda: blue.turn == 2)
        assert (blue.choices, blue.chosen, red.chosen) == (["RECALL"], "RECALL", None)
        assert len(red.choices) > 1

        for message in ({"choice": "RETREAT"}, {"do": "farm"}):
            blue.send(**message)
            assert blue.refusal()[0] == "illegal"
        red.play("RETREAT")
        red.play("RETREAT")
        blue.until_text("data-buy")

        assert (blue.turn, blue.chosen) == (4, None)


def test_idle_turns_are_stored_like_any_other(bot_match):
    def wait_at_low_health(edit):
        empty_the_lane(edit, red_away=5)
        blue = edit.state.blue
        edit.state = replace(edit.state, blue=replace(blue, champion=replace(blue.champion, hp=1000)))

    tamper(bot_match.pk, wait_at_low_health)

    first, second = play(bot_match, "WAIT"), play(bot_match, None)

    assert (first.blue.idle, second.report.blue, second.red.idle) == ("WAIT", "WAIT", None)
    assert [each.report.blue for each in records.read(bot_match.pk)] == [None, "WAIT", "WAIT"]


def test_the_wait_of_a_timeout_does_not_go_on(duel):
    choose(duel, blue="MV_DODGE", red="MV_DODGE")
    tamper(duel.pk, lambda edit: empty_the_lane(edit, red_away=4))

    timed_out = run_out_of_time(duel)
    choose(duel, blue="WAIT")

    assert (timed_out.report.blue, timed_out.blue.choice) == ("WAIT", None)
    assert service.current_play(duel.pk).blue.choice == "WAIT"
    assert service.current_play(duel.pk).open_turn == timed_out.open_turn + 1
