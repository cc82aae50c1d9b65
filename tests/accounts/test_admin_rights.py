import re

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.test import Client

from accounts.models import User
from tests.accounts.steps import NEW_PASSWORD, PASSWORD, request_reset, sign_in, signed_in_as

PLAYERS = "/admin/accounts/user/"
NEW_PASSWORDS = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD, "usable_password": "true"}


@pytest.fixture
def owner(db):
    return User.objects.create_superuser("owner", PASSWORD)


@pytest.fixture
def deputy(client, db):
    """Has every permission, and is no superuser."""
    user = User.objects.create_user("deputy", is_staff=True)
    user.user_permissions.set(Permission.objects.all())
    client.force_login(user)
    return user


def test_no_permission_hands_over_an_account_or_a_right(client, deputy, owner, member):
    retired = User.objects.create_user("retired", PASSWORD, is_superuser=True)
    group = Group.objects.get(name="Moderators")
    before = list(User.objects.order_by("pk").values())
    wishes = {"email": "deputy@example.com", "is_active": "on", "is_staff": "on", "is_superuser": "on"}

    for player in (owner, retired, member, deputy):
        page = f"{PLAYERS}{player.pk}/"
        assert client.post(f"{page}password/", NEW_PASSWORDS).status_code == 403
        client.post(f"{page}change/", {"username": player.username, "groups": group.pk, **wishes})
        assert "field-password" not in client.get(f"{page}change/").text

    assert list(User.objects.order_by("pk").values()) == before
    assert not group.user_set.exists()
    for path in ("add/", f"{group.pk}/change/", f"{group.pk}/delete/"):
        assert client.post(f"/admin/auth/group/{path}", {"name": "all", "post": "yes"}).status_code == 403


def test_no_library_adds_a_table_to_the_admin():
    own = {"accounts", "matches", "reports", "balance", "challenges", "climb"}
    shown = filter(admin.site.is_registered, apps.get_models())
    assert {model for model in shown if model._meta.app_label not in own} == {Group}


def test_only_a_superuser_deletes_staff(client, deputy, owner):
    client.post(f"{PLAYERS}{owner.pk}/delete/", {"post": "yes"})
    client.post(PLAYERS, {"action": "delete_selected", "_selected_action": owner.pk, "post": "yes"})

    assert User.objects.filter(pk=owner.pk).exists()


def test_change_player_renames(client, deputy, member):
    client.post(f"{PLAYERS}{member.pk}/change/", {"username": "바른 이름", "is_active": "on"})

    assert User.objects.get(pk=member.pk).username == "바른 이름"


def test_a_superuser_recovers_an_account_and_its_old_address_gets_no_more_links(
    client, owner, member, mail_server
):
    EmailAddress.objects.create(user=member, email=member.email)
    client.force_login(owner)

    client.post(f"{PLAYERS}{member.pk}/password/", NEW_PASSWORDS)
    changes = {"username": member.username, "email": "new@example.com", "is_active": "on"}
    client.post(f"{PLAYERS}{member.pk}/change/", changes)

    assert User.objects.get(pk=member.pk).check_password(NEW_PASSWORD)
    for address in (member.email, "new@example.com"):
        request_reset(Client(), address)
    assert [mail.to for mail in mail_server] == [["new@example.com"]]


def test_staff_cannot_try_passwords_at_the_admins_own_form(client, deputy, owner):
    client.post("/admin/login/", {"username": "owner", "password": PASSWORD})

    assert signed_in_as(client) == "deputy"


@pytest.mark.parametrize("is_guest", [False, True])
def test_a_visitor_or_a_guest_signs_in_and_reaches_the_page_asked_for(client, owner, is_guest):
    if is_guest:
        client.force_login(User.objects.create_guest())

    form = client.get(PLAYERS, follow=True)

    assert form.resolver_match.url_name == "account_login"
    assert sign_in(client, "owner", next=form.context["redirect_field_value"]).url == PLAYERS


def test_a_member_is_told_why_and_can_switch_accounts(member_client, member):
    page = member_client.get(PLAYERS, follow=True)
    assert (page.status_code, f"{member.username} 계정" in page.text) == (403, True)
    assert f'name="next" value="{PLAYERS}"' in page.text

    form = member_client.post("/account/sign-out/", {"next": PLAYERS}, follow=True)

    assert form.context["redirect_field_value"] == PLAYERS


def test_permissions_are_named_in_korean(admin_client, admin_user):
    for url in (f"/admin/accounts/user/{admin_user.pk}/change/", "/admin/auth/group/add/"):
        page = admin_client.get(url).text
        assert "| 이용 정지와 해제" in page
        permissions = re.findall(r"<option[^>]*>([^<]* \| [^<]*)</option>", page)
        assert [each for each in permissions if re.search("[a-z]", each)] == []
    assert "운영진 (Moderators)" in admin_client.get("/admin/auth/group/").text
