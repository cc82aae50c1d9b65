from smtplib import SMTPException
from unittest.mock import patch

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import User
from tests.accounts.steps import (
    NEW_PASSWORD,
    PASSWORD,
    request_reset,
    reset_link,
    reset_password,
    sign_up,
    signed_in_as,
)

pytestmark = pytest.mark.django_db


def test_without_a_mail_server_the_page_says_so(client, member, mailoutbox):
    assert "메일을 보낼 수 없어" in request_reset(client, member.email).text
    assert mailoutbox == []


def test_the_mailed_link_sets_a_password_once(client, member, mail_server):
    request_reset(client, member.email)
    (mail,) = mail_server
    reset_password(client, mail)

    assert (mail.to, mail.subject) == ([member.email], "[ib-lol talk] 비밀번호 재설정")
    assert User.objects.get().check_password(NEW_PASSWORD)
    assert signed_in_as(client) == member.username
    assert "이미 사용한 링크" in Client().get(reset_link(mail), follow=True).text


def test_an_unknown_address_gets_the_same_page_and_no_mail(client, mail_server):
    assert request_reset(client, "who@example.com").resolver_match.url_name == "account_reset_password_done"
    assert mail_server == []


def test_a_replaced_address_loses_its_hold_on_the_account(client, mail_server):
    sign_up(client, "리신", email="old@example.com")
    request_reset(Client(), "old@example.com")

    client.post(reverse("account_email"), {"email": "new@example.com", "password": PASSWORD})
    request_reset(Client(), "old@example.com")
    request_reset(Client(), "new@example.com")

    assert [mail.to for mail in mail_server] == [["old@example.com"], ["new@example.com"]]
    assert Client().get(reset_link(mail_server[0])).context["token_fail"]


def test_a_broken_mail_server_is_logged_and_reveals_nothing(client, member, mail_server, caplog):
    with patch("django.core.mail.EmailMessage.send", side_effect=SMTPException):
        response = request_reset(client, member.email)

    assert response.resolver_match.url_name == "account_reset_password_done"
    assert "Could not send mail" in caplog.text
