from playwright.sync_api import expect

from benchmarks.harness.browser import DESKTOP, PHONE, watched_page
from benchmarks.harness.playing import click_choice
from tests.matches.fitting import VIEWPORTS, faults
from tests.matches.test_fitting import PLACES
from tests.matches.test_two_browsers import get_ready, invite, play_turn

STILL = {"reduced_motion": "reduce", "device_scale_factor": 1}


def everywhere(page):
    """Check that the page fits each viewport, and return its parts' places in each."""
    found, places, usual = [], [], page.viewport_size
    for viewport in VIEWPORTS:
        page.set_viewport_size(viewport)
        found += faults(page, every_choice=False)
        places.append(page.evaluate(PLACES))
    page.set_viewport_size(usual)
    assert not found
    return places


def test_two_players_call_by_touch_and_by_keyboard_while_a_spectator_watches(browser, server):
    with (
        watched_page(browser, server.url, **PHONE | STILL) as phone,
        watched_page(browser, server.url, locale="en-US", **DESKTOP | STILL) as friend,
        watched_page(browser, server.url, **DESKTOP | STILL) as spectator,
    ):
        invite(phone, friend)
        phone.locator('[name="turn_seconds"]').select_option("60")
        expect(friend.locator("#seats")).to_contain_text("60")
        get_ready(phone, friend)
        spectator.goto(phone.url)
        play_turn(phone, friend, "PRESS")
        places = everywhere(phone)

        phone.locator("#call-button").tap()
        expect(phone.locator("[data-call]")).to_have_count(8)
        assert everywhere(phone) == places
        phone.locator('[data-call="announce:in"]').tap()
        expect(friend.locator("#call-foe")).to_have_text("I’m going in")
        expect(phone.locator("#call-button")).to_be_disabled()

        friend.keyboard.press("s")
        digit = friend.locator('[data-call="guess:in"]').get_attribute("data-digit")
        friend.keyboard.press(digit)
        expect(phone.locator("#call-foe")).to_have_text("너 들어올 거지?")
        expect(friend.locator('[data-choice][aria-pressed="true"]')).to_have_count(0)
        expect(spectator.locator(".call:visible")).to_have_count(2)

        click_choice(friend, "RETREAT")
        click_choice(phone, "CS_PUSH")
        expect(friend.locator("#call-foe b")).to_have_text("You fell for it")
        expect(phone.locator("#call-foe b")).to_have_text("헛다리")
        expect(spectator.locator(".log .said")).to_have_count(2)
        expect(phone.locator("#call-button")).to_be_enabled()
        for page in (phone, friend):
            lane, mine, theirs = (page.locator(at).bounding_box() for at in (".map", "#call-me", "#call-foe"))
            tower_bar = 40 * min(lane["width"] / 390, 1.3)
            assert mine["x"] - lane["x"] >= tower_bar
            assert lane["x"] + lane["width"] - theirs["x"] - theirs["width"] >= tower_bar
        assert everywhere(phone) == places
        everywhere(friend)

        friend.evaluate("document.documentElement.dataset.emotes = 'off'")
        expect(friend.locator(".said:visible")).to_have_text(["You’re coming in? Missed"] * 2)

        friend.locator("[data-surrender]").evaluate("button => button.click()")
        expect(phone.locator('[data-call-count="announce"] td')).to_have_text(["0 · 0 · 1", "0 · 0 · 0"])
        expect(phone.locator('[data-call-count="guess"] td')).to_have_text(["0 / 0", "0 / 1"])
        everywhere(phone)
