import re

import pytest
from django.contrib.auth.models import Permission
from websockets.exceptions import ConnectionClosed

from accounts.models import User
from benchmarks.harness.table import Table, start_bot_match
from benchmarks.harness.visitor import Visitor
from tests.accounts.steps import PASSWORD, sign_in, signed_in_as

PLAYERS = "/admin/accounts/user/"


def act(client, action, *players):
    return client.post(PLAYERS, {"action": action, "_selected_action": [each.pk for each in players]})


def staff(client, permission):
    user = User.objects.create_user("moderator", PASSWORD, is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename=permission))
    client.force_login(user)
    return user


def test_staff_ban_and_unban_players_but_not_themselves_or_a_superuser(client, member):
    moderator, owner = staff(client, "change_user"), User.objects.create_superuser("owner")

    act(client, "ban", member, moderator, owner)

    assert list(User.objects.filter(is_active=False)) == [member]
    for protected in (moderator, owner):
        assert 'name="is_active"' not in client.get(f"{PLAYERS}{protected.pk}/change/").text
    act(client, "unban", member)
    assert not User.objects.filter(is_active=False).exists()


def test_a_moderator_cannot_make_himself_or_take_over_a_superuser(client, member):
    staff(client, "change_user")
    owner = User.objects.create_superuser("owner")

    assert 'name="is_superuser"' not in client.get(f"{PLAYERS}{member.pk}/change/").text
    assert client.get(f"{PLAYERS}{owner.pk}/password/").status_code == 403


def test_staff_who_may_only_look_cannot_ban(client, member):
    staff(client, "view_user")
    act(client, "ban", member)

    assert User.objects.get(pk=member.pk).is_active


@pytest.mark.parametrize(("language", "words"), [("ko", "이용이 정지된 계정"), ("en", "has been banned")])
def test_a_banned_player_is_told_at_sign_in(client, db, language, words):
    User.objects.create_user("트롤", PASSWORD, is_active=False)

    assert words in client.get(sign_in(client, "트롤").url, headers={"Accept-Language": language}).text
    assert signed_in_as(client) is None


def test_a_ban_closes_an_open_socket(server):
    admin, troll = Visitor(server), Visitor(server)
    admin.sign_up("ban-admin")
    troll.sign_up("ban-target")
    promote = "User.objects.filter(username='ban-admin').update(is_staff=True, is_superuser=True)"
    assert server.manage("shell", "-c", f"from accounts.models import User; {promote}").returncode == 0
    troll_id = re.search(r'name="_selected_action" value="(\d+)"', admin.get(f"{PLAYERS}?q=ban-target").text)[
        1
    ]

    with Table(troll, start_bot_match(troll)) as table:
        admin.post(PLAYERS, {"action": "ban", "_selected_action": troll_id})
        with pytest.raises(ConnectionClosed) as closed:
            table.until(lambda: False)

    assert closed.value.rcvd.code == 4403
