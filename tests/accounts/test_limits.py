import unicodedata

import pytest
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib.auth.models import AnonymousUser
from django.test import Client
from django.urls import reverse

from accounts import guests, limits
from accounts.models import User
from matches.core.models import Match
from tests.accounts.steps import errors, sign_in, sign_up, signed_in_as
from tests.dates import NOON_IN_KOREA
from tests.site.routes import LOADOUT

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("frozen_time")]

PC_BANG_SEATS = 100


@pytest.fixture
def allowed(rf):
    def attempt(user=None, address="192.0.2.1", **rates):
        request = rf.post("/", REMOTE_ADDR=address)
        request.user, request.session = user or AnonymousUser(), {}
        try:
            limits.limit_rate(request, "create_room", **rates)
        except ImmediateHttpResponse:
            return False
        return True

    return attempt


def test_an_address_has_its_own_share_each_minute(allowed, frozen_time):
    assert [allowed(per_address=2) for _ in range(3)] == [True, True, False]
    assert allowed(address="192.0.2.2", per_address=2)
    frozen_time.shift(60)
    assert allowed(per_address=2)


def test_a_refused_player_leaves_the_neighbours_their_share(allowed, member, guest):
    assert [allowed(member, per_address=2, per_player=1) for _ in range(3)] == [True, False, False]
    assert allowed(guest, per_address=2, per_player=1)


def test_limits_can_be_scaled(allowed, settings):
    settings.RATE_LIMIT_SCALE = 3

    assert [allowed(per_address=1) for _ in range(4)] == [True, True, True, False]


def test_guest_creation_has_room_for_a_pc_bang_and_no_more(rf):
    def arrive():
        request = rf.get("/")
        request.session, request.user = Client().session, AnonymousUser()
        guests.ensure_player(request)

    for _ in range(guests.GUESTS_PER_ADDRESS):
        arrive()
    with pytest.raises(ImmediateHttpResponse):
        arrive()

    assert User.objects.count() == guests.GUESTS_PER_ADDRESS >= PC_BANG_SEATS


def test_a_whole_pc_bang_signs_up_mistypes_and_signs_in(client):
    for seat in range(PC_BANG_SEATS):
        nickname = f"자리{seat}"
        sign_up(client, nickname)
        client.logout()
        sign_in(client, nickname, "mistyped")
        sign_in(client, nickname)
        assert signed_in_as(client) == nickname
        client.logout()


@pytest.mark.parametrize(("action", "attempt"), [("signup", sign_up), ("login", sign_in)])
def test_a_flood_gets_the_cooldown_page(client, settings, action, attempt):
    settings.ACCOUNT_RATE_LIMITS = {action: "1/m/ip"}
    attempt(client, "")

    response = attempt(client, "")

    assert response.status_code == 429
    assert "아직 쿨타임입니다" in response.text


def test_guessing_one_members_password_is_stopped_however_the_name_is_spelled(client, member):
    for _ in range(10):
        sign_in(client, member.username, "guess")

    response = sign_in(client, unicodedata.normalize("NFD", member.username))

    assert errors(response) == ["실패한 횟수가 너무 많습니다. 몇 분 뒤에 다시 시도해 주세요."]


def test_guessing_from_an_open_session_is_stopped(member_client):
    replies = [member_client.post(reverse("account_delete"), {"password": "guess"}) for _ in range(11)]

    assert [reply.status_code for reply in replies] == [200] * 10 + [429]


@pytest.mark.parametrize("action", limits.DAILY)
def test_a_daily_limit_holds_until_midnight_in_korea(rf, member, frozen_time, monkeypatch, action):
    monkeypatch.setitem(limits.DAILY, action, limits.DAILY[action]._replace(per_address=3, per_player=2))

    def refusal(user, address):
        request = rf.post("/", REMOTE_ADDR=address)
        request.user, request.session = user, {}
        frozen_time.shift(60)
        try:
            limits.limit_rate(request, action, per_address=1, per_player=1)
        except ImmediateHttpResponse as refused:
            return refused.response
        return None

    *allowed, own = [refusal(member, f"2001:db8::{number}") for number in range(3)]
    *neighbour, shared = [refusal(AnonymousUser(), "2001:db8::9") for _ in range(2)]

    assert allowed + neighbour == [None] * 3
    assert f"{limits.DAILY[action].name}: 하루 한도 2회" in own.text
    assert "11시간 57분 뒤" in own.text  # The clock began at noon.
    assert "같은 네트워크에서 함께 쓰는 하루 한도 3회" in shared.text
    assert refusal(AnonymousUser(), "2001:db8:1::1") is None
    frozen_time.move_to(NOON_IN_KOREA.timestamp() + 3 * 60 + int(own["Retry-After"]) - 60)
    assert refusal(member, "2001:db8::1") is None


def test_past_the_daily_limit_no_match_is_stored(client, monkeypatch):
    monkeypatch.setitem(limits.DAILY, "start_match", limits.DAILY["start_match"]._replace(per_player=1))

    assert [client.post(reverse("bot_loadout"), LOADOUT).status_code for _ in range(2)] == [302, 429]
    assert Match.objects.count() == 1
