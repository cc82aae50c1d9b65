import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import User
from tests.accounts.steps import NEW_PASSWORD, PASSWORD, errors, sign_in, sign_up, signed_in_as

pytestmark = pytest.mark.django_db

WRONG_PASSWORD = "현재 비밀번호가 맞지 않습니다."


@pytest.mark.parametrize(("typed", "stored"), [("", ""), ("Lee@Example.com", "lee@example.com")])
def test_email_is_optional(client, mailoutbox, typed, stored):
    sign_up(client, "리신", email=typed)

    assert User.objects.get().email == stored
    assert mailoutbox == []


def test_sign_up_does_not_reveal_that_an_address_is_in_use(client, member):
    sign_up(client, "리신", email=member.email)

    assert signed_in_as(client) == "리신"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"password": "q-w-e"}, "비밀번호는 8자 이상이어야 합니다."),
        ({"password": "password"}, "너무 흔한 비밀번호입니다."),
        ({"password": "8302957164"}, "숫자로만 된 비밀번호는 쓸 수 없습니다."),
        ({"password2": "another-one"}, "두 비밀번호가 서로 다릅니다."),
        ({"email": "lee"}, "이메일 주소를 다시 확인해 주세요."),
    ],
)
def test_sign_up_explains_a_refusal_in_korean(client, fields, message):
    assert errors(sign_up(client, "리신", **fields)) == [message]


def test_a_refused_form_keeps_its_labels(client):
    page = sign_up(client, "!").text

    assert '<label for="id_username">닉네임</label>' in page
    assert '<label for="id_email">이메일 (선택)</label>' in page


def test_a_wrong_password_does_not_sign_in(client, member):
    assert errors(sign_in(client, member.username, "wrong")) == ["닉네임이나 비밀번호가 맞지 않습니다."]
    assert signed_in_as(client) is None


@pytest.mark.parametrize(("asked", "reached"), [("/history/", "/history/"), ("https://example.com/", "/")])
def test_sign_in_leads_back_only_within_the_site(client, member, asked, reached):
    assert sign_in(client, member.username, next=asked).url == reached


@pytest.mark.parametrize(("fields", "ends_with_browser"), [({"remember": "on"}, False), ({}, True)])
def test_a_session_on_a_shared_computer_can_end_with_the_browser(client, member, fields, ends_with_browser):
    sign_in(client, member.username, **fields)

    assert client.session.get_expire_at_browser_close() is ends_with_browser


def test_a_suspended_member_is_told_so(client, member):
    User.objects.update(is_active=False)

    assert "정지된 계정" in client.get(sign_in(client, member.username).url).text
    assert signed_in_as(client) is None


@pytest.mark.parametrize("page", ["account_signup", "account_login"])
def test_a_member_is_sent_past_the_entrance(member_client, page):
    assert member_client.get(reverse(page)).url == "/"


def test_only_a_post_signs_out(member_client, member):
    member_client.get(reverse("account_logout"))
    assert signed_in_as(member_client) == member.username

    member_client.post(reverse("account_logout"))
    assert signed_in_as(member_client) is None


def test_changing_the_password_signs_out_other_devices(member_client, member):
    other_device = Client()
    other_device.force_login(member)

    data = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert member_client.post(reverse("account_change_password"), data).url == reverse("account")

    assert User.objects.get().check_password(NEW_PASSWORD)
    assert signed_in_as(member_client) == member.username
    assert signed_in_as(other_device) is None


@pytest.mark.parametrize("email", ["new@example.com", ""])
def test_email_can_be_changed_or_removed(member_client, email):
    member_client.post(reverse("account_email"), {"email": email, "password": PASSWORD})

    assert User.objects.get().email == email


def test_deleting_the_account_frees_the_nickname(member_client, member):
    member_client.post(reverse("account_delete"), {"password": PASSWORD})

    assert not User.objects.exists()
    sign_up(member_client, member.username)
    assert signed_in_as(member_client) == member.username


@pytest.mark.parametrize("page", ["account_email", "account_delete"])
def test_changes_need_the_password(member_client, member, page):
    response = member_client.post(reverse(page), {"email": "new@example.com", "password": "wrong"})

    assert errors(response) == [WRONG_PASSWORD]
    assert User.objects.get().email == member.email


@pytest.mark.parametrize(
    "path", ["password/set/", "reauthenticate/", "confirm-email/", "login/code/confirm/"]
)
def test_unstyled_allauth_pages_do_not_exist(member_client, path):
    assert member_client.get(f"/account/{path}").status_code == 404


def test_the_admin_lists_and_suspends_a_guest(admin_client):
    guest = User.objects.create_guest()

    assert guest.display_name in admin_client.get("/admin/accounts/user/").text
    admin_client.post(f"/admin/accounts/user/{guest.pk}/change/", {})
    guest.refresh_from_db()
    assert not guest.is_active
