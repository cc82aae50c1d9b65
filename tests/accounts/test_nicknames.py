import unicodedata

import pytest
from django.db import IntegrityError

from accounts.forms import SignUpForm
from accounts.models import User
from tests.accounts.steps import errors, sign_in, sign_up, signed_in_as

pytestmark = pytest.mark.django_db

TAKEN = "이미 쓰고 있는 닉네임입니다."


def decomposed(text):
    return unicodedata.normalize("NFD", text)


@pytest.mark.parametrize("nickname", ["리신", "ㅋㅋ", "ㅠㅠ막타", "Hide on bush", "in_Sec-1", "뷁" * 16])
def test_a_nickname_stays_as_typed(client, nickname):
    sign_up(client, nickname)
    assert signed_in_as(client) == nickname

    client.logout()
    sign_in(client, nickname)
    assert signed_in_as(client) == nickname


def test_decomposed_hangul_is_stored_and_counted_composed(client):
    sign_up(client, decomposed("뷁" * 16))

    assert signed_in_as(client) == "뷁" * 16


def test_decomposed_hangul_is_the_same_name(client, member):
    assert errors(sign_up(client, decomposed(member.username))) == [TAKEN]


def test_decomposed_hangul_signs_in(client):
    User.objects.create_user("뷁" * 16, "sonic-wave-9")

    sign_in(client, decomposed("뷁" * 16))

    assert signed_in_as(client) == "뷁" * 16


@pytest.mark.parametrize(
    "filler", "\u3164\u115f\u1160\uffa0\u200b\u200d\u2060\u202e\ufeff\u00ad\u2800\u00a0\n\0"
)
def test_invisible_characters_are_refused(client, filler):
    assert errors(sign_up(client, f"리{filler}신"))
    assert errors(sign_up(client, filler * 2))
    assert not User.objects.exists()


@pytest.mark.parametrize(
    "nickname",
    ["", "리", "리" * 17, "two  spaces", "<b>Lee</b>", "Fаker", "#guest", "손님 1234", "GUEST1234"],
)
def test_other_misleading_names_are_refused(client, nickname):
    assert len(errors(sign_up(client, nickname))) == 1
    assert not User.objects.exists()


def test_case_does_not_make_another_name(client):
    User.objects.create_user("inSec", "sonic-wave-9")

    assert errors(sign_up(client, "INSEC")) == [TAKEN]
    sign_in(client, "INSEC")
    assert signed_in_as(client) == "inSec"


def test_the_database_holds_names_unique_in_any_case():
    User.objects.create_user("inSec")

    with pytest.raises(IntegrityError):
        User.objects.create_user("INSEC")


@pytest.mark.django_db(transaction=True)
def test_losing_a_race_for_a_name_is_a_form_error(client, monkeypatch):
    def save_after_a_rival(form, request, save=SignUpForm.save):
        User.objects.create_user("inSec")
        return save(form, request)

    monkeypatch.setattr(SignUpForm, "save", save_after_a_rival)

    assert errors(sign_up(client, "insec")) == [TAKEN]


def test_the_admin_leaves_jamo_as_typed(admin_client):
    player = User.objects.create_user("리신")

    admin_client.post(f"/admin/accounts/user/{player.pk}/change/", {"username": "ㅋㅋ", "is_active": "on"})

    player.refresh_from_db()
    assert player.username == "ㅋㅋ"
