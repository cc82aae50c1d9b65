from datetime import timedelta

import pytest
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from accounts.sessions import SessionStore

pytestmark = pytest.mark.django_db


def test_a_session_that_has_expired_or_ended_stays_so():
    (session := SessionStore()).create()
    session["seen"] = 1
    session.save()
    assert SessionStore(session.session_key)["seen"] == 1

    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert "seen" not in SessionStore(session.session_key)
    Session.objects.all().delete()
    with pytest.raises(UpdateError):
        session.save()


def test_cached_parts_of_a_page_follow_the_language_the_page_and_the_switches(client):
    assert ">Ladder</a>" in client.get("/", headers={"accept-language": "en"}).text
    assert ">Ladder</a>" not in client.get("/", headers={"accept-language": "ko"}).text
    assert '"/ladder/" aria-current' not in client.get("/").text
    assert '"/ladder/" aria-current' in client.get("/ladder/").text
    assert 'name="sound" checked' in client.get("/").text
    client.force_login(User.objects.create_user("소환사", sound=False))
    assert 'name="sound" checked' not in client.get("/").text
