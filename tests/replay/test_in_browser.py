import re

from playwright.sync_api import expect

from benchmarks.harness.playing import choose, start_bot_match
from tests.matches.fitting import VIEWPORTS

TURNS = 6
LISTEN = 'window.shown = []; document.addEventListener("replay:show", ({ detail }) => shown.push(detail));'


def open_replay(page):
    start_bot_match(page, game_format="quick")
    for _ in range(TURNS):
        choose(page, "RETREAT", "WAIT")
    page.locator('[data-opens="menu"]').click()
    page.locator('[data-opens="surrender"]').click()
    page.locator("[data-surrender]").click()
    page.add_init_script(LISTEN)
    page.locator("[data-replay]").click()
    expect(page.locator(".log-row")).to_have_count(TURNS)


def expect_turn(page, turn):
    expect(page.locator("#turn b")).to_have_text(str(turn) if turn else re.compile("시작|Start"))


def test_seeking_by_key_log_event_and_link(desktop):
    open_replay(desktop)
    assert desktop.evaluate("shown") == [{"turn": 0, "side": "blue", "playing": False}]

    for key, turn in (("ArrowRight", 1), ("End", TURNS), ("ArrowLeft", TURNS - 1), ("Home", 0)):
        desktop.keyboard.press(key)
        expect_turn(desktop, turn)
    desktop.keyboard.press("Space")
    expect(desktop.locator("#replay[data-playing]")).to_be_visible()
    desktop.locator('[data-row="2"]').click()
    expect(desktop.locator("#replay[data-playing]")).to_have_count(0)
    expect_turn(desktop, 2)
    desktop.evaluate('document.dispatchEvent(new CustomEvent("replay:seek", { detail: { turn: 4 } }))')
    desktop.locator('[data-watch="red"]').click()

    expect(desktop).to_have_url(re.compile(r"\?turn=4&as=red$"))
    assert desktop.evaluate("shown.at(-1)") == {"turn": 4, "side": "red", "playing": False}
    expect(desktop.locator("#graphs .cursor").first).to_have_attribute("x1", "4")
    story = desktop.locator("#reveal").inner_text()
    desktop.reload()
    expect(desktop.locator('[data-row="4"]')).to_have_attribute("aria-current", "true")
    assert desktop.locator("#reveal").inner_text() == story


def test_playing_to_the_end_and_skipping_quiet_turns_on_a_phone(phone):
    open_replay(phone)
    expect(phone.locator("#deck")).to_be_in_viewport(ratio=1)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390

    phone.locator("#speed").select_option("4")
    phone.locator("#play").click()
    expect_turn(phone, TURNS)
    assert phone.evaluate("shown.map((each) => each.playing)") == [False] + [True] * (TURNS - 1) + [False]

    loud = phone.locator(".log-row:not(.quiet)").evaluate_all("rows => rows.map((row) => row.dataset.row)")
    phone.locator("#skip-quiet").check()
    phone.keyboard.press("Home")
    phone.locator('[data-go="later"]').click()
    expect_turn(phone, loud[0] if loud else TURNS)


def test_the_board_and_its_buttons_share_one_screen_at_every_viewport(phone):
    open_replay(phone)
    phone.locator('[data-go="later"]').click()

    for viewport in VIEWPORTS:
        phone.set_viewport_size(viewport)
        for part in (".status", "#lane", "#reveal", "#play"):
            expect(phone.locator(part)).to_be_in_viewport(ratio=0.99)


def test_seeing_all_and_changing_language_keep_the_turn_and_the_side(desktop):
    open_replay(desktop)
    address = desktop.url
    desktop.context.clear_cookies()
    desktop.goto(f"{address}?as=red")
    expect(desktop.locator(".log-row")).to_have_count(TURNS)
    desktop.locator('[data-watch="all"]').click()
    expect(desktop.locator('#replay[data-as="all"]')).to_have_attribute("data-side", "red")
    desktop.locator('[data-row="4"]').click()

    desktop.locator('footer [name="language"][value="en"]').click()

    expect(desktop.locator("html")).to_have_attribute("lang", "en")
    expect(desktop).to_have_url(f"{address}?turn=4&as=all&left=red")
    expect(desktop.locator('[data-row="4"]')).to_have_attribute("aria-current", "true")
    assert desktop.evaluate("shown.at(-1)") == {"turn": 4, "side": "red", "playing": False}
