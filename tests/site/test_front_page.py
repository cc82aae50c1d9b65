"""The front page leads with one next step. The tutorial's part is in tests/challenges/test_pages.py."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from matches import service
from matches.core.models import Match
from matches.core.turns import Surrender
from tests.ladder.steps import beat
from tests.matches.steps import play, ticked


@pytest.fixture
def player(db, client):
    client.force_login(player := User.objects.create_user("리신장인"))
    return player


def lead(client):
    return re.search(r'data-lead="(\w+)".*?href="([^"]*)"', client.get("/").text, re.DOTALL).groups()


def start(player, bot):
    match = service.start_bot_match(player=player, bot=bot, game_format="quick", spells=("flash", "heal"))
    play(match, "WAIT")
    return match


def end(match, winner):
    Match.objects.filter(pk=match.pk).update(
        status="finished", winner=winner, reason="kill", finished_at=timezone.now()
    )


def test_a_match_in_play_comes_first_and_a_loss_is_reviewed_while_it_is_fresh(client, player):
    older, match = start(player, "easy"), start(player, "easy")
    assert lead(client) == ("resume", match.get_absolute_url())

    end(match, "red")
    assert lead(client) == ("review", f"{match.get_absolute_url()}review/")
    assert older.code in client.get("/").text

    Match.objects.filter(pk=match.pk).update(finished_at=timezone.now() - timedelta(days=1))
    assert lead(client) == ("again", "/play/bot/")


def test_wins_lead_to_a_harder_bot_and_then_to_the_climb(client, player):
    end(start(player, "easy:diver"), "blue")
    kind, url = lead(client)
    assert kind == "harder"
    assert ("bot", "normal") in ticked(client.get(url))

    end(start(player, "hard"), "blue")
    assert lead(client) == ("climb", "/climb/")


def test_somebody_who_plays_people_is_sent_to_the_lobby(client, player):
    beat(player, User.objects.create_user("라인킹"))

    assert lead(client) == ("lobby", "/lobby/")


def test_a_match_left_unfinished_long_ago_is_no_longer_offered(client, player, monkeypatch):
    monkeypatch.setattr("matches.front_page._RESUMABLE_AMONG", 2)
    left = start(player, "easy")
    for is_offered in (True, False):
        service.carry_out(start(player, "easy").pk, Surrender("blue"))
        assert (left.get_absolute_url() in client.get("/").text) == is_offered
