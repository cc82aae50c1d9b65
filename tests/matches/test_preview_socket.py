import json
import re
from html import unescape

import pytest
from msgspec.structs import replace
from websockets.exceptions import ConnectionClosed

import engine
from benchmarks.harness.table import Table, start_match_between
from benchmarks.harness.visitor import Visitor
from engine import BLUE
from engine.challenges.course import shipped_course
from matches.core.stage_state import StageState
from matches.core.state import MatchState
from matches.play.sockets import TOO_FAST
from matches.screen.preview import CLOSED, answer


def asked(table, choice, **fields):
    table.send(preview=choice, **fields)
    return table.until_text('id="preview"')


def test_a_preview_is_one_element_and_plays_nothing(table):
    html = asked(table, "RETREAT")

    lane = json.loads(unescape(re.search("data-lane='([^']+)'", html)[1]))
    assert html.startswith('<div id="preview" class="preview" data-preview="RETREAT" data-for-turn="1"')
    assert len(lane["rows"]) == html.count("data-row=") > lane["shown"]
    assert (table.drain(), table.turn) == ([], 1)


def test_a_preview_of_another_turn_or_of_no_offered_choice_is_closed(table):
    assert [asked(table, "RETREAT", turn=2), asked(table, "<b>"), asked(table, "AA_TOWER")] == [CLOSED] * 3


def test_a_stage_previews_only_its_own_menu():
    stage = shipped_course()["hide-from-q"].stage
    state = stage.position(engine.shipped_patch())
    play = replace(MatchState.opening(state), stage_state=StageState.opening(stage, state, {}, None))
    press, retreat = (
        answer("en", state.patch, play, BLUE, play.open_turn, each) for each in ("PRESS", "RETREAT")
    )

    assert "You die" in press
    assert "RETREAT" in engine.choices(state, BLUE)
    assert retreat == CLOSED


def test_fast_hovering_costs_no_choice_but_a_flood_ends_the_socket(table):
    for _ in range(300):
        table.send(preview="RETREAT")
    table.play("RETREAT")

    assert table.turn == 2
    assert not any("data-refusal" in html for html in table.received)

    def flood():
        for _ in range(3000):
            table.send(preview="nothing")
            table.receive()

    with pytest.raises(ConnectionClosed) as closed:
        flood()
    assert closed.value.rcvd.code == TOO_FAST


def test_only_the_player_who_asks_gets_a_preview_and_it_ignores_what_the_other_did_in_secret(server):
    visitors = [Visitor(server) for _ in range(3)]
    path = start_match_between(*visitors[:2])
    with Table(visitors[0], path) as blue, Table(visitors[1], path) as red, Table(visitors[2], path) as fan:
        before = asked(blue, "PRESS")
        for skill in red.learnable[:1]:
            red.send(learn=skill)
        red.send(choice="RETREAT")
        red.until_text("data-chosen")
        blue.until_text("data-opponent-chose")

        assert asked(blue, "PRESS") == before
        fan.send(preview="PRESS")
        assert fan.refusal()[0] == "not_yours"
        red.drain()
        assert not any("data-preview" in html for html in red.received + fan.received)
