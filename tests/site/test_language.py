import re
from pathlib import Path

import polib
import pytest
from playwright.sync_api import expect

from benchmarks.harness.server import ROOT

CATALOGUE = Path(ROOT, "locale/ko/LC_MESSAGES/django.po")
HANGUL = re.compile("[가-힣]+")


def translations(entries):
    return {(entry.msgctxt, entry.msgid): entry.msgstr or entry.msgstr_plural for entry in entries}


def test_every_message_has_a_finished_translation():
    catalogue = polib.pofile(CATALOGUE)

    assert [entry.msgid for entry in catalogue if not entry.obsolete and not entry.translated()] == []


def test_the_compiled_catalogue_is_up_to_date():
    source = polib.pofile(CATALOGUE).translated_entries()

    assert translations(polib.mofile(CATALOGUE.with_suffix(".mo"))) == translations(source), (
        "run make messages"
    )


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("asked", "shown"),
    [("", "ko"), ("fr", "ko"), ("ko-KR,en;q=0.5", "ko"), ("en-US,ko;q=0.5", "en"), ("fr,en;q=0.5", "en")],
)
def test_the_language_follows_the_browser(client, asked, shown):
    assert f'<html lang="{shown}"' in client.get("/account/sign-in/", headers={"Accept-Language": asked}).text


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/account/sign-up/", "/account/sign-in/", "/account/password/reset/"])
def test_english_pages_and_their_errors_hold_no_korean(client, path):
    data = {"username": "!", "password1": "1", "password2": "2", "email": "x"}

    page = client.post(path, data, headers={"Accept-Language": "en"}).text

    assert set(HANGUL.findall(page)) == {"한국어"}


def test_the_switch_overrides_the_browser_and_stays_on_the_page(desktop):
    desktop.goto("/account/sign-up/")

    desktop.get_by_role("button", name="English").click()
    expect(desktop.get_by_role("heading", level=1)).to_have_text("Sign up")

    desktop.goto("/account/sign-in/")
    expect(desktop.get_by_role("heading", level=1)).to_have_text("Sign in")
