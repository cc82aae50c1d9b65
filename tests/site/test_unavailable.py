from contextlib import closing

import pytest
from django.db import OperationalError, connection
from django.test import Client

from accounts.models import User
from config import command_line, unavailable

pytestmark = pytest.mark.django_db(transaction=True)
FULL = "database or disk is full"


def sign_up(referer="http://testserver/account/sign-up/"):
    client = Client(raise_request_exception=False, headers={"accept-language": "en", "referer": referer})
    fields = {"username": "Insec", "password1": "sonic-wave-9", "password2": "sonic-wave-9"}
    return client.post("/account/sign-up/", fields)


def failing(statement, message):
    def fail(execute, sql, *rest):
        if sql.startswith(statement):
            raise OperationalError(message)
        return execute(sql, *rest)

    return connection.execute_wrapper(fail)


def test_a_locked_database_is_named_with_a_way_back_and_one_log_line(monkeypatch, caplog):
    monkeypatch.setattr(unavailable, "LOCK_WAIT_MS", 10)
    with closing(connection.copy()) as other, other.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("BEGIN IMMEDIATE")
        else:  # PostgreSQL waits for ever, unless its host says otherwise.
            connection.cursor().execute("SET lock_timeout = '10ms'")
            cursor.execute("BEGIN; LOCK accounts_user IN EXCLUSIVE MODE")
        page = sign_up()
    connection.close()

    assert page.status_code == 503
    assert all(text in page.text for text in ("busy", "Nothing was changed", 'href="http://testserver/acc'))
    assert [(each.exc_info, "lock" in each.message) for each in caplog.records] == [(None, True)]
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("statement", "message", "words"),
    [
        ("", "connection refused", ("not answering", "Nothing was changed")),
        ("INSERT", FULL, ("disk is full", "Nothing was changed")),
        ('UPDATE "django_session"', FULL, ("disk is full", "may have been saved")),
    ],
)
def test_the_page_names_the_cause_and_says_whether_anything_was_saved(statement, message, words):
    with failing(statement, message):
        page = sign_up(referer="https://elsewhere.example/")

    assert (page.status_code, "elsewhere" in page.text) == (503, False)
    assert all(text in page.text for text in words)
    assert User.objects.exists() == ("may have been saved" in words)


def test_a_command_on_a_full_disk_advises_freeing_space():
    with failing("", FULL), pytest.raises(SystemExit, match="Free some space"):
        command_line.run(["iblol", "clearsessions"])
