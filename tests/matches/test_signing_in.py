import html
import re
from itertools import product

import pytest
from django.test import Client

from accounts.models import Block, User
from matches import service
from matches.core.models import Match, Ticket
from matches.core.turns import Surrender
from matches.ladder.models import Rating
from matches.lobby import tickets
from tests.accounts.steps import NEW_PASSWORD, reset_link, sign_in, signed_in_as
from tests.matches.steps import begin

PLACES = ["nowhere", "queue", "waiting", "ready", "playing"]


@pytest.fixture
def guest(client, db):
    guest = User.objects.create_guest()
    client.force_login(guest)
    return guest


def put(player, place, opponent=None):
    if place == "queue":
        tickets.join(player=player, game_format="quick", rated=False)
    elif place == "waiting":
        return service.open_room(player=player)
    elif place != "nowhere":
        opponent = opponent or User.objects.create_guest()
        room = service.seat_pair(blue=player, red=opponent, game_format="quick", rated=False)
        return begin(room) if place == "playing" else room
    return None


def link(page, name):
    return html.unescape(re.search(rf'href="(/account/{name}/[^"]*)"', page.text)[1])


@pytest.mark.parametrize(("guests", "accounts"), list(product(PLACES, repeat=2))[:-1])
def test_whatever_has_come_furthest_goes_on(client, guest, player, guests, accounts):
    as_guest, as_member = put(guest, guests), put(player, accounts)
    kept = as_guest if PLACES.index(guests) > PLACES.index(accounts) else as_member

    page = client.get(sign_in(client, player.username).url)

    assert signed_in_as(client) == player.username
    assert service.live_match(player.pk) == kept
    assert list(Match.objects.exclude(status="finished")) == ([kept] if kept else [])
    assert not Match.objects.filter(status="finished", play__isnull=False).exists()
    assert ("닫았습니다" in page.text) == bool(as_guest and as_member)
    is_searching = "queue" in {guests, accounts} and not {"ready", "playing"} & {guests, accounts}
    assert tickets.standing().filter(player=player).exists() == is_searching


@pytest.mark.parametrize("same_match", [False, True])
def test_signing_in_waits_while_it_would_give_up_a_match(client, guest, player, same_match):
    match = put(guest, "playing", player if same_match else None)
    if not same_match:
        put(player, "playing")

    page = client.get(sign_in(client, player.username, next="/lobby/").url)

    assert signed_in_as(client) == guest.username
    assert f'로그인해 주세요. <a href="{match.get_absolute_url()}">' in page.text
    assert not Match.objects.filter(status="finished").exists()
    service.carry_out(match.pk, Surrender("blue"))
    assert sign_in(client, player.username, next=page.context["redirect_field_value"]).url == "/lobby/"


def test_a_ready_room_against_ones_own_account_closes(client, guest, player):
    put(guest, "ready", player)

    assert "상대가 내 계정" in client.get(sign_in(client, player.username).url).text
    assert service.live_match(player.pk) is None


def test_a_ready_room_closes_if_the_account_has_blocked_the_opponent(client, guest, player, rival):
    Block.objects.create(blocker=player, blocked=rival)
    put(guest, "ready", rival)

    sign_in(client, player.username)

    assert service.live_match(rival.pk) is None


def test_a_search_keeps_its_wait_and_takes_the_accounts_rating(client, guest, player):
    Rating.objects.create(player=player, format="quick", mean=1900)
    put(guest, "queue")
    since = Ticket.objects.get().created_at

    sign_in(client, player.username)

    assert Ticket.objects.values_list("player", "rating", "created_at").get() == (player.pk, 1900, since)


@pytest.mark.parametrize("detour", [[], ["sign-up", "sign-in"], ["password/reset", "sign-in"]])
def test_signing_in_returns_to_the_page_that_it_began_on(player, rival, detour):
    for path in (service.open_room(player=rival).get_absolute_url(), "/ladder/quick/?page=2"):
        client = Client()
        page = client.get(path)
        for name in ("sign-in", *detour):
            page = client.get(address := link(page, name))

        assert client.post(address, {"login": player.username, "password": "sonic-wave-9"}).url == path


def test_a_forgotten_password_keeps_the_invitation(client, player, rival, settings, mailoutbox):
    settings.MAIL_IS_CONFIGURED = True
    User.objects.filter(pk=player.pk).update(email="lee@example.com")
    path = service.open_room(player=rival).get_absolute_url()
    form = link(client.get(link(client.get(path), "sign-in")), "password/reset")

    assert "/reset/sent/" in client.post(form, {"email": "lee@example.com"}).url

    new_passwords = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert client.post(client.get(reset_link(mailoutbox[0])).url, new_passwords).url == path
