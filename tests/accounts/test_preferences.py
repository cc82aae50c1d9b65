import pytest
from playwright.sync_api import expect

from accounts.models import Block, User
from benchmarks.harness.playing import choose, start_bot_match, turn_of
from tests.accounts.steps import sign_in, sign_up

SAVE = "/account/settings/"


def test_saving_makes_one_guest_of_a_visitor_and_changes_only_what_was_sent(client, db):
    assert 'data-sound="on" data-motion="on" data-hints="on" data-emotes="on"' in client.get("/").text
    client.post(SAVE, {"sound": "off"})
    client.post(SAVE, {"hints": "off"})

    assert User.objects.get().is_guest
    assert 'data-sound="off" data-motion="on" data-hints="off" data-emotes="on"' in client.get("/").text


@pytest.mark.parametrize("data", [{}, {"sound": "loud"}, {"is_staff": "on"}])
def test_anything_but_a_switch_is_refused(client, db, data):
    assert client.post(SAVE, data).status_code == 400
    assert not User.objects.exists()


def test_a_guests_settings_and_blocks_carry_over_on_sign_up(client, guest, member):
    client.post(SAVE, {"sound": "off", "emotes": "off", "private_matches": "on"})
    Block.objects.bulk_create([Block(blocker=guest, blocked=member), Block(blocker=member, blocked=guest)])

    sign_up(client, "새내기")

    new = User.objects.get(username="새내기")
    assert (new.sound, new.emotes, new.private_matches) == (False, False, True)
    assert set(Block.objects.values_list("blocker", "blocked")) == {(new.pk, member.pk), (member.pk, new.pk)}


def test_an_old_account_keeps_its_settings_and_merges_blocks(client, guest, member):
    User.objects.filter(pk=member.pk).update(last_login=member.date_joined)
    pest = User.objects.create_guest()
    for blocker, blocked in [(guest, pest), (member, pest), (guest, member)]:
        Block.objects.create(blocker=blocker, blocked=blocked)
    client.post(SAVE, {"sound": "off"})

    sign_in(client, member.username)

    assert User.objects.get(pk=member.pk).sound
    assert list(Block.objects.values_list("blocker", "blocked")) == [(member.pk, pest.pk)]


def flip(page, name):
    with page.expect_response(f"**{SAVE}") as saved:
        page.locator(f'dialog[open] [name="{name}"]').click()
    assert saved.value.status == 204


def test_settings_follow_a_visitor_into_a_match_and_change_there(phone):
    phone.goto("/play/bot/")
    phone.locator('[data-opens="settings"]').click()
    flip(phone, "motion")
    flip(phone, "sound")
    phone.keyboard.press("Escape")
    phone.locator("[data-ready]").click()  # A form from before the visitor became a guest.
    expect(phone.locator('html[data-motion="off"][data-sound="off"] [data-turn]')).to_be_visible()

    phone.locator('[data-opens="menu"]').click()
    flip(phone, "hints")
    expect(phone.locator("html")).to_have_attribute("data-hints", "off")


def test_a_match_resumes_in_the_other_language(desktop):
    start_bot_match(desktop)
    choose(desktop, "CS_SAFE")
    desktop.locator('[data-opens="menu"]').click()
    desktop.locator("#menu").get_by_role("button", name="English").click()

    expect(desktop.locator('html[lang="en"] [data-turn]:not([inert])')).to_be_visible()
    assert turn_of(desktop) == 2


def test_a_switch_that_cannot_be_saved_goes_back_and_says_so(phone):
    phone.goto("/")
    phone.locator('[data-opens="settings"]').click()
    phone.context.set_offline(True)
    phone.locator('[name="hints"]').click()

    expect(phone.locator("[data-not-saved]")).to_be_visible()
    expect(phone.locator('html[data-hints="on"] [name="hints"]')).to_be_checked()
    phone.problems[:] = [each for each in phone.problems if "ERR_INTERNET_DISCONNECTED" not in each]
