"""A match is told in the same words live, after a reload, a reconnect or a restart, and in its replay."""

import json
import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from benchmarks.harness.table import Table, start_bot_match
from benchmarks.harness.visitor import Visitor
from matches import service
from matches.core.calls import Say
from matches.core.models import Match
from matches.core.setup import MatchSetup
from matches.core.turns import Surrender
from matches.screen import Screen
from tests.matches.steps import choose
from tests.replay.steps import get

LINE = [("BUSH_IN",), ("BUSH_IN",), ("PRESS", "BUSH_OUT"), ("Q_CAST", "ALL_IN"), ("RETREAT",), ("CS_SAFE",)]


def last(pattern, html):
    return unescape(strip_tags(re.findall(pattern, html, re.DOTALL)[-1])).strip()


def story(html):
    return last(r'<p class="text">(.*?)</p>', html)


def situation(html):
    return last(r'id="situation" class="situation">(?:<b>[^<]*</b>)?(.*?)</p>', html)


def recap(html):
    return last(r"<p data-recap>(.*?)</p>", html)


def test_a_restart_a_reload_and_the_replay_tell_what_was_told_live(start_server):
    server = start_server()
    visitor = Visitor(server)
    path = start_bot_match(visitor, "easy", "brawl", champion="garen", bot_champion="garen")
    live = {}

    def play(turns):
        with Table(visitor, path) as table:
            if table.turn > 1:
                assert story(table.received[0]) == live[table.turn - 1][0]
            while not table.result and table.turn <= turns:
                table.play(*LINE[table.turn % len(LINE)])
                html = "".join(table.received)
                live[table.turn - 1] = story(html), situation(html)
            return html

    def surrender():
        with Table(visitor, path) as table:
            if not table.result:
                table.send(do="surrender")
                table.until(lambda: table.result)
            return "".join(table.received)

    play(2)
    assert story(visitor.get(path).text) == live[2][0]
    server.stop()
    server.start()
    play(20)
    ended = surrender()

    reel, shown = json.loads(visitor.get(f"{path}replay/reel/?as=blue").text), ""
    for turn, changes in enumerate(reel["changes"]):
        shown += "".join(changes.values())
        if turn in live:
            assert story(shown) == live[turn][0]
            assert turn == len(reel["changes"]) - 1 or situation(shown) == live[turn][1]
    page = visitor.get(path).text
    assert recap(ended) == recap(page) == recap(reel["overview"]["recap"])
    assert re.findall(r"<p>(.*?)</p>", reel["log"]) == re.findall(r"</b></p> <p>(.*?)</p>", page)


@pytest.mark.parametrize(
    ("wins", "best_of", "opening", "closing"),
    [
        ((0, 1), 3, "Match point for 라인킹", "revenge for 리신장인, and made it 1–1"),
        ((1, 1), 3, "this one decides it", "리신장인 took the series 2–1"),
        ((2, 0), 1, "라인킹 wants revenge", "리신장인 now leads 3–0"),
    ],
)
def test_earlier_rounds_open_and_close_the_story(duel, wins, best_of, opening, closing):
    Match.objects.filter(pk=duel.pk).update(best_of=best_of)
    for side, won in zip(("blue", "red"), wins, strict=True):
        duel.seats.filter(side=side).update(series_wins=won)
    screen = Screen(MatchSetup.of(Match.objects.get(pk=duel.pk)), "blue", "en")

    assert opening in story(screen.update(service.current_play(duel.pk)))
    screen.update(choose(duel, blue="RETREAT", red="RETREAT"))
    assert closing in recap(screen.update(service.carry_out(duel.pk, Surrender("red"))))


def test_a_called_bluff_gets_the_casters_voice_and_a_place_in_the_recap(client, duel, player):
    choose(duel, blue="PRESS", red="PRESS")
    service.carry_out(duel.pk, Say("red", 2, "announce:in", False))
    choose(duel, blue="CS_PUSH", red="RETREAT")
    client.force_login(player)

    assert 'class="caster"' in get(client, "match", duel).text
    service.carry_out(duel.pk, Surrender("red"))
    assert re.search("뻥|입롤", recap(get(client, "match", duel).text))
