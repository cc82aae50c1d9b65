import re

import pytest
from django.test import Client

from accounts.models import Block, User
from matches import service
from matches.core.refusals import RefusedError
from tests.ladder.steps import SPELLS, begin, lose_to_bot, member

ON, OFF = {"blocked": "on"}, {"blocked": "off"}


def test_blocking_from_a_profile_keeps_two_apart_until_it_is_undone(client, lee, rival):
    client.force_login(lee)
    for _ in range(2):
        assert "차단 해제" in client.post("/players/Insec/block/", ON, follow=True).text
    with pytest.raises(RefusedError):
        begin(rival, lee)

    client.post("/players/Insec/block/", OFF)

    assert begin(rival, lee).status == "playing"


def test_nobody_blocks_themselves_or_by_a_malformed_request(client, lee, rival):
    client.force_login(rival)

    assert client.post("/players/Insec/block/", ON).status_code == 400
    assert client.post("/players/리신 장인/block/").status_code == 400
    assert not Block.objects.exists()


def test_a_guest_blocks_a_guest_by_seat_and_unblocks_from_the_list(client, db):
    one, other = User.objects.create_guest(), User.objects.create_guest()
    match = begin(one, other)
    client.force_login(one)

    assert client.post(f"/m/{match.code}/block/red/", ON).status_code == 204

    assert 'name="blocked" checked' in client.get(f"/m/{match.code}/").text
    assert other.display_name in client.get("/account/blocked/").text
    removal = f"/account/blocked/{Block.objects.get(blocker=one, blocked=other).pk}/remove/"
    client.force_login(other)
    client.post(removal)
    assert Block.objects.exists()
    client.force_login(one)
    assert 'class="empty"' in client.post(removal, follow=True).text


def test_only_a_person_sitting_opposite_can_be_blocked_by_seat(client, lee, rival):
    match, bot_match = begin(lee, rival), lose_to_bot(lee)
    assert client.post(f"/m/{match.code}/block/red/", ON).status_code == 404
    client.force_login(member("spectator"))
    assert client.post(f"/m/{match.code}/block/red/", ON).status_code == 404
    client.force_login(lee)
    for code, side in [(match.code, "blue"), (match.code, "green"), (bot_match.code, "red")]:
        assert client.post(f"/m/{code}/block/{side}/", ON).status_code == 404


def test_a_spectator_finds_both_profiles(client, lee, rival):
    html = client.get(begin(lee, rival).get_absolute_url()).text

    assert html.count('href="/players/') == 2
    assert 'name="blocked"' not in html


def words(response):
    return re.sub(r"<[^>]*>", "", response.text.partition("<main")[2]).split()


@pytest.mark.parametrize("blocker", ["blue", "red"])
def test_a_block_in_the_ready_room_closes_it(client, lee, rival, blocker):
    blue, red = (lee, rival) if blocker == "blue" else (rival, lee)
    room = service.seat_pair(blue=blue, red=red, game_format="quick", rated=True)
    service.take_seat(match_id=room.pk, player=lee, spells=SPELLS)
    client.force_login(lee)

    client.post("/players/Insec/block/", ON)

    with pytest.raises(RefusedError, match="closed"):
        service.take_seat(match_id=room.pk, player=rival, spells=SPELLS)
    assert service.live_match(lee.pk) is service.live_match(rival.pk) is None


def test_a_block_leaves_a_match_and_other_rooms_alone(lee, rival):
    third = member("third")
    room = service.seat_pair(blue=lee, red=third, game_format="quick", rated=False)
    Block.objects.create(blocker=lee, blocked=rival)
    assert service.live_match(lee.pk) == room

    match = begin(rival, fourth := member("fourth"))
    Block.objects.create(blocker=rival, blocked=fourth)
    assert service.live_match(rival.pk) == match


def test_to_a_blocked_player_a_room_looks_just_like_a_closed_one(client, lee, rival):
    Block.objects.create(blocker=lee, blocked=rival)
    path = service.open_room(player=lee).get_absolute_url()
    client.force_login(rival)

    def seen():
        return words(client.get(path)), words(client.post(f"{path}ready/", {"spells": SPELLS}, follow=True))

    blocked = seen()
    assert service.live_match(rival.pk) is None
    service.leave(player_id=lee.pk)
    assert blocked == seen()


def test_whoever_made_the_block_is_told_why_they_cannot_join(client, lee, rival):
    Block.objects.create(blocker=rival, blocked=lee)
    path = service.open_room(player=lee).get_absolute_url()
    client.force_login(rival)

    page = client.post(f"{path}ready/", {"spells": SPELLS}, follow=True).text

    assert ("내가 차단한" in page, "data-ready" in page) == (True, False)
    assert service.live_match(rival.pk) is None


def test_the_lobby_offers_neither_the_others_room(client, lee, rival):
    Block.objects.create(blocker=lee, blocked=rival)
    players = [lee, rival, member("third")]
    codes = [service.open_room(player=each, listed=True).code for each in players]

    def offered(client):
        page = client.get("/lobby/").text
        return [f'id="room-{code}"' in page for code in codes]

    assert offered(Client()) == [True, True, True]
    for player, expected in zip(players, ([True, False, True], [False, True, True], [True] * 3), strict=True):
        client.force_login(player)
        assert offered(client) == expected
