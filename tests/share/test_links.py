import re
from html import unescape

import pytest
from django.test import Client

from matches import service
from matches.core.models import Match
from matches.core.turns import Abort
from matches.share import views
from matches.share.moments import moment_at
from tests.matches.steps import play


def address(match, rest="ko/blue/2"):
    return f"/m/{match.code}/share/{rest}"


def tags(response):
    return {name: unescape(text) for name, text in re.findall(r'"og:(\w+)" content="([^"]*)"', response.text)}


@pytest.fixture
def undrawn(monkeypatch):
    """For tests of who gets a picture: its bytes are the card's text."""
    monkeypatch.setattr(views, "_png", lambda card: repr(card).encode())


def test_a_crawler_gets_the_sharers_language_and_side(client, finished):
    link = address(finished, "en/red/5")
    found = tags(client.get(f"{link}/"))
    assert found["title"] == "Rookie Haru (Easy) vs 리신장인 · Turn 5"
    assert found["description"] == moment_at(finished.code, "en", "red", 5).card.wordings[0]
    assert (found["url"], found["image"]) == (f"http://testserver{link}/", f"http://testserver{link}.png")

    picture = client.get(found["image"])
    assert picture.content.startswith(b"\x89PNG")
    assert not picture.cookies


def test_the_replay_and_the_result_preview_their_own_moments(client, finished):
    replay = f"http://testserver/m/{finished.code}/replay/?turn=4&as=red"
    found = tags(client.get(replay))
    assert found["url"] == replay
    assert found["image"].endswith(address(finished, "ko/red/4.png"))
    assert tags(client.get(finished.get_absolute_url()))["image"].endswith("/ko/blue/result.png")


def test_a_turn_shows_both_choices_and_its_damage(finished):
    hidden, fight = (moment_at(finished.code, "ko", "blue", turn).card for turn in (2, 6))
    assert (hidden.right.choice, hidden.right.damage, hidden.right.award) == ("부쉬 대기", 0, "")
    assert fight.left.damage >= fight.left.hp_before - fight.left.hp > 0


def test_a_surrender_has_a_winner_and_no_choices(finished):
    card = moment_at(finished.code, "ko", "red", None).card
    assert [(each.award, each.choice, each.damage) for each in (card.left, card.right)] == [
        ("승리", "", 0),
        ("", "", 0),
    ]
    assert card.headline == "새싹 하루 승리"


@pytest.mark.parametrize("ending", ["/", ".png"])
def test_a_running_match_and_a_room_have_no_picture(client, bot_match, player, rival, ending):
    play(bot_match, "WAIT", "BUSH_IN")
    client.force_login(player)
    for match in (bot_match, service.open_room(player=rival)):
        for turn in ("0", "1", "result"):
            assert client.get(address(match, f"ko/blue/{turn}{ending}")).status_code == 404
    assert "/share/" not in tags(client.get(bot_match.get_absolute_url()))["image"]


def test_what_does_not_exist_is_not_found(client, finished):
    for rest in ("ko/blue/7.png", "ko/blue/7/", "fr/blue/1.png", "ko/all/1/", f"ko/blue/{'9' * 5000}.png"):
        assert client.get(address(finished, rest)).status_code == 404


def test_a_private_match_stays_out_of_indexes_and_shared_caches(client, finished, undrawn):
    Match.objects.update(private=True)
    picture = client.get(f"{address(finished)}.png")
    assert (picture["Cache-Control"], picture["X-Robots-Tag"]) == ("private, no-cache", "noindex")
    assert finished.code not in picture["Content-Disposition"]
    assert '<meta name="robots" content="noindex">' in client.get(f"{address(finished)}/").text


def test_a_kept_picture_is_good_until_its_player_is_deleted(client, finished, player, undrawn):
    link = f"{address(finished)}.png"
    first = client.get(link)
    assert "리신장인" in first.text
    assert client.get(link, headers={"If-None-Match": first["ETag"]}).status_code == 304

    player.delete()

    later = client.get(link, headers={"If-None-Match": first["ETag"]})
    assert later.status_code == 200
    assert "리신장인" not in later.text + client.get(f"{address(finished)}/").text


def test_pictures_are_limited(finished, player, undrawn, frozen_time):
    client = Client()
    client.force_login(player)
    assert [client.get(f"{address(finished)}.png").status_code for _ in range(31)] == [200] * 30 + [429]


def test_a_match_aborted_before_its_first_turn_previews_no_winner(client, bot_match):
    service.carry_out(bot_match.pk, Abort())
    assert client.get(tags(client.get(bot_match.get_absolute_url()))["image"]).content.startswith(b"\x89PNG")
    card = moment_at(bot_match.code, "ko", "blue", None).card
    assert (card.headline, card.left.award, card.right.award) == ("경기 무효", "", "")
