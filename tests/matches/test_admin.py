import sqlite3
import unicodedata
from contextlib import closing
from io import StringIO

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command

from accounts.models import User
from benchmarks.harness.server import Server
from benchmarks.harness.table import Table, start_bot_match
from benchmarks.harness.visitor import Visitor
from matches import service
from matches.core.models import Match, Patch
from matches.ladder.models import Rating
from tests.ladder.steps import beat
from tests.matches.steps import choose

MATCHES, PLAYERS = "/admin/matches/match/", "/admin/accounts/user/"


def sign_in_with(client, *permissions):
    user = User.objects.create_user("moderator", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    client.force_login(user)


def found(client, path, **asked):
    return list(client.get(path, asked).context["cl"].result_list)


def end(client, match, **more):
    return client.post(MATCHES, {"action": "end", "_selected_action": match.pk, **more})


def test_a_finished_match_shows_its_winner(admin_client, player, rival):
    match = beat(player, rival)

    for page in (MATCHES, f"{MATCHES}{match.pk}/change/"):
        assert "리신장인 승" in admin_client.get(page).text


def test_players_and_their_matches_are_found_however_the_name_is_typed(client, duel):
    sign_in_with(client, "view_match", "view_user")
    member, guest = User.objects.create_user("Faker 장인ㅋㅋ"), User.objects.create_guest()
    for player, typed in (
        (member, unicodedata.normalize("NFD", "fAKER 장인ㅋ")),
        (guest, guest.display_name),
    ):
        room = service.open_room(player=player)
        assert found(client, PLAYERS, q=typed) == [player]
        assert found(client, MATCHES, q=typed) == found(client, MATCHES, player=player.pk) == [room]
        assert f"{MATCHES}?player={player.pk}" in client.get(f"{PLAYERS}{player.pk}/change/").text


def test_a_match_is_found_by_code_address_or_filter(client, duel, bot_match):
    sign_in_with(client, "view_match")
    for typed in (f" {duel.code} ", f"https://duel.example/m/{duel.code}/replay/?turn=3"):
        assert found(client, MATCHES, q=typed) == [duel]
    assert found(client, MATCHES, kind="bot", stage="playing") == [bot_match]
    assert found(client, MATCHES, ended="kill") == []
    assert client.get(MATCHES, {"player": "nobody"}).status_code == 302


def test_a_running_match_keeps_its_secrets(client, duel):
    sign_in_with(client, "view_match")
    choose(duel, blue="MV_DODGE")
    for path in (MATCHES, f"{MATCHES}{duel.pk}/change/"):
        page = client.get(path).text
        assert duel.code in page
        assert "MV_DODGE" not in page
        assert str(duel.seed) not in page
    assert client.get(MATCHES, {"seed__gt": 5}).status_code == 400


def test_ending_needs_its_own_permission(client, duel):
    sign_in_with(client, "view_match")
    end(client, duel, confirmed="yes")
    assert Match.objects.get().status == "playing"


def test_a_match_ends_unrated_once_confirmed_and_is_logged_once(client, duel, player):
    sign_in_with(client, "end_match")
    choose(duel, blue="MV_DODGE", red="MV_DODGE")
    assert duel.code in end(client, duel).text
    assert service.live_match(player.pk) == duel
    for _ in range(2):
        end(client, duel, confirmed="yes")
    assert Match.objects.values_list("reason", "rated", "deadline").get() == ("aborted", False, None)
    assert service.current_play(duel.pk).ending.reason == "aborted"
    assert service.live_match(player.pk) is None
    assert not Rating.objects.filter(matches__gt=0).exists()
    assert LogEntry.objects.get().object_repr == duel.code


def test_a_room_is_closed(client, player):
    sign_in_with(client, "end_match")
    end(client, service.open_room(player=player), confirmed="yes")
    assert service.live_match(player.pk) is None


@pytest.mark.parametrize("broken", ["play", "patch"])
def test_a_match_that_no_longer_loads_ends_and_can_be_looked_at(client, duel, player, broken):
    sign_in_with(client, "end_match")
    choose(duel, blue="MV_DODGE", red="MV_DODGE")
    damage = b"\xff{" if broken == "play" else Patch.objects.create(digest="unreadable", data="{}")
    Match.objects.update(**{broken: damage})
    assert client.get(MATCHES).status_code == 200
    end(client, duel, confirmed="yes")
    assert service.live_match(player.pk) is None
    client.force_login(player)
    assert 'data-result="aborted"' in client.get(duel.get_absolute_url()).text
    assert client.get(f"{duel.get_absolute_url()}replay/").status_code == 200


def test_making_an_admin_without_a_terminal_fails_and_says_what_to_do():
    with pytest.raises(CommandError, match="--noinput --username"):
        call_command("createsuperuser", stdin=StringIO())


def test_the_first_admin_is_made_before_any_server_and_open_pages_hear_matches_being_ended(tmp_path):
    server = Server(tmp_path, env={"DJANGO_SUPERUSER_PASSWORD": "sonic-wave-9"})
    assert server.manage("createsuperuser", "--noinput", "--username", "관리자").returncode == 0
    with server:
        owner, guest = Visitor(server), Visitor(server)
        owner.post("/account/sign-in/", {"login": "관리자", "password": "sonic-wave-9"})
        paths = [start_bot_match(guest) for _ in range(2)]
        with Table(guest, paths[0]) as sound, Table(guest, paths[1]) as broken:
            with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as database, database:
                database.execute("UPDATE matches_match SET play = x'7b7d' WHERE id = 2")
            owner.post(MATCHES, {"action": "end", "_selected_action": [1, 2], "confirmed": "yes"})
            sound.until(lambda: sound.result == "aborted")
            broken.until_text(f'id="goto" href="{paths[1]}"')
