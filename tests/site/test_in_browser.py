import pytest
from playwright.sync_api import expect

from benchmarks.harness.browser import DESKTOP, PHONE, forget_socket_errors, watched_page


def test_pages_are_styled_and_fit_a_phone(phone):
    for path in ["/", "/account/sign-up/", "/account/sign-in/", "/account/password/reset/"]:
        phone.goto(path)

        assert phone.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(11, 17, 23)"
        assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_an_inline_style_is_blocked_and_fails_a_browser_test(browser, server):
    def add_inline_style():
        with watched_page(browser, server.url, **DESKTOP) as page:
            page.goto("/account/sign-in/")
            with page.expect_console_message(lambda message: "CSP violation" in message.text):
                page.evaluate("document.body.setAttribute('style', 'color: red')")

    with pytest.raises(AssertionError, match="CSP violation: style-src"):
        add_inline_style()


@pytest.mark.parametrize("locale", ["ko-KR", "en-US"])
def test_the_header_fits_a_phone_in_two_rows(browser, server, locale):
    with watched_page(browser, server.url, locale=locale, **PHONE) as page:
        page.goto("/ladder/")

        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert page.locator(".site-header").bounding_box()["height"] < 100


def test_a_player_whose_sockets_are_blocked_is_told_so_until_one_opens(browser, server):
    with watched_page(browser, server.url, locale="en-US", **PHONE) as page:
        page.add_init_script("""window.blocked = true;
            window.WebSocket = class extends WebSocket {
              constructor(url) { super(window.blocked ? `${url}refused/` : url); }
            };""")
        page.goto("/lobby/")

        expect(page.get_by_text("blocking the game’s connection")).to_be_visible(timeout=30_000)
        expect(page.get_by_text("Reconnecting")).to_be_hidden()
        page.evaluate("window.blocked = false")
        expect(page.locator("#offline")).to_be_hidden(timeout=30_000)
        forget_socket_errors(page)
