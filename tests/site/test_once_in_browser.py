"""Two taps in real Chromium, and where a form's error is shown."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness.browser import PHONE, watched_page
from benchmarks.harness.playing import start_bot_match
from benchmarks.harness.visitor import Visitor
from tests.lobby.steps import path_of
from tests.site.routes import PASSWORD

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 560}}


@pytest.fixture
def open_page(browser, server):
    return lambda **options: watched_page(browser, server.url, **SMALL_PHONE, **options)


def tap_twice(page, selector, apart_ms, round_trip_ms=0):
    button = page.locator(selector).first
    button.hover()  # It scrolls there, and tries again if a new turn replaces the button.
    box = button.bounding_box()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    speeds = {"downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", {"offline": False, "latency": round_trip_ms, **speeds})
    # Playwright's own taps would wait for the page that the first one opens.
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    for pause in (apart_ms, 0):
        devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        page.wait_for_timeout(pause)


# Without JavaScript both taps reach the server.
@pytest.mark.parametrize(("scripts", "apart_ms"), [(False, 100), (False, 200), (True, 150)])
def test_two_taps_on_a_slow_network_take_the_seat_and_make_the_account(open_page, server, scripts, apart_ms):
    room, nickname = path_of(Visitor(server).post("/play/invite/")), f"연타{apart_ms}"
    with open_page(java_script_enabled=scripts) as page:
        page.goto(room)
        tap_twice(page, "[data-ready]", apart_ms, round_trip_ms=150)
        expect(page.locator("[data-leave]")).to_be_attached()

        page.goto("/account/sign-up/")
        for name, value in (("username", nickname), ("password1", PASSWORD), ("password2", PASSWORD)):
            page.locator(f'[name="{name}"]').fill(value)
        tap_twice(page, "main form button.primary", apart_ms, round_trip_ms=150)
        expect(page.locator(".site-account")).to_contain_text(nickname)


def test_two_taps_on_a_sockets_button_send_one_message(open_page):
    with open_page() as page:
        sent = []
        page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))  # noqa: PLW0108
        start_bot_match(page, game_format="quick")

        for selector in ("[data-learn]", "[data-confirm]", "#farming"):
            page.wait_for_timeout(450)
            if selector == "[data-confirm]":
                page.locator('[data-choice="MV_DODGE"]').tap()
            sent.clear()
            tap_twice(page, selector, 280)
            page.wait_for_timeout(100)
            assert len([each for each in sent if "ping" not in each and "preview" not in each]) == 1, selector


def test_going_back_to_a_form_sends_it_anew(open_page):
    with open_page() as page:
        start_bot_match(page)
        first = page.url
        page.go_back()
        page.locator("[data-ready]").click()
        page.wait_for_url("**/m/*/")

        assert page.url != first


@pytest.mark.parametrize("scripts", [True, False])
def test_an_error_is_on_the_screen_and_the_language_can_be_changed_there(open_page, server, scripts):
    room = path_of(Visitor(server).post("/play/invite/"))
    with open_page(java_script_enabled=scripts) as page:
        for address in ("/play/bot/", room):
            page.goto(address)
            page.locator(".folds summary").first.click()
            page.locator('[name="spells"]:checked').first.click()
            page.locator("[data-ready]").click()
            error = page.locator(".errorlist:not(:empty)" if scripts else "noscript .error")
            expect(error).to_be_in_viewport(ratio=1)

        page.locator('footer [value="en"]').click()

        expect(page.locator("[data-ready]")).to_contain_text("Accept the invitation")
        assert page.url.endswith(room)
