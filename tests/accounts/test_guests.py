from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import translation

from accounts.guests import adopt_guest, ensure_player
from accounts.models import User
from tests.accounts.steps import request_reset, reset_password, sign_in, sign_up, signed_in_as

pytestmark = pytest.mark.django_db


@pytest.fixture
def visit(rf, client):
    request = rf.get("/")
    request.session, request.user = client.session, AnonymousUser()
    return request


@pytest.fixture
def adoptions(on_adoption):
    seen = []

    def note(guest, user, **_kwargs):
        assert connection.in_atomic_block
        assert User.objects.filter(pk=guest.pk).exists()
        seen.append((guest.pk, user.username))

    on_adoption(note)
    return seen


def test_a_stranger_becomes_one_guest_for_a_year(visit):
    guest = ensure_player(visit)

    assert guest.is_guest
    assert not guest.has_usable_password()
    assert ensure_player(visit) == guest == User.objects.get()
    assert visit.session.get_expiry_age() == timedelta(days=365).total_seconds()


def test_a_member_plays_as_themselves(visit, member):
    visit.user = member

    assert ensure_player(visit) == member


@pytest.mark.parametrize(("language", "name"), [("ko", "손님 1234"), ("en", "Guest 1234")])
def test_a_guest_is_named_in_the_readers_language(language, name):
    with translation.override(language):
        assert User(pk=234, is_guest=True).display_name == name


@pytest.mark.parametrize("page", ["account_signup", "account_login"])
def test_a_guest_is_told_that_their_matches_come_along(client, guest, page):
    assert "손님으로 한 경기" in client.get(reverse(page)).text


@pytest.mark.django_db(transaction=True)
def test_signing_up_adopts_the_guest(client, guest, adoptions):
    sign_up(client, "리신")

    assert adoptions == [(guest.pk, "리신")]
    assert signed_in_as(client) == User.objects.get().username == "리신"


def test_signing_in_adopts_the_guest(client, guest, member, adoptions):
    sign_in(client, member.username)

    assert adoptions == [(guest.pk, member.username)]
    assert signed_in_as(client) == User.objects.get().username


def test_resetting_a_password_adopts_the_guest(client, guest, member, adoptions, mail_server):
    request_reset(client, member.email)
    reset_password(client, mail_server[0])

    assert adoptions == [(guest.pk, member.username)]


def test_a_failed_or_suspended_sign_in_leaves_the_guest_alone(client, guest, member, adoptions):
    sign_in(client, member.username, "wrong")
    User.objects.filter(pk=member.pk).update(is_active=False)
    sign_in(client, member.username)

    assert adoptions == []
    assert signed_in_as(client) == guest.username


def test_a_guest_is_adopted_only_once(guest, member, adoptions):
    adopt_guest(guest=guest, user=member)
    adopt_guest(guest=guest, user=member)

    assert len(adoptions) == 1


def test_a_failed_adoption_keeps_the_guest_signed_in(client, guest, member, on_adoption):
    on_adoption(lambda **_kwargs: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        sign_in(client, member.username)

    assert signed_in_as(client) == guest.username


@pytest.mark.parametrize(
    "page", ["account", "account_logout", "account_email", "account_delete", "account_change_password"]
)
def test_members_pages_send_a_guest_to_sign_in(client, guest, page):
    assert client.post(reverse(page)).url == f"{reverse('account_login')}?next={reverse(page)}"
    assert signed_in_as(client) == guest.username


def test_a_request_that_was_on_its_way_during_a_sign_in_leaves_the_new_cookie_alone(client, guest, member):
    other_tab = Client()
    other_tab.cookies["sessionid"] = client.cookies["sessionid"].value
    sign_in(client, member.username)

    assert "sessionid" not in other_tab.get("/lobby/").cookies
    assert client.post(reverse("account_logout")).cookies["sessionid"].value == ""
