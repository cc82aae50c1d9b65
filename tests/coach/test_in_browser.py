import re

import pytest
from playwright.sync_api import expect

from benchmarks.harness.playing import choose, start_bot_match, tap_choice, turn_of
from tests.matches.fitting import VIEWPORTS

LOSE = "from tests.coach.losing import lose_under_the_tower as lose; print(lose().get_absolute_url())"


@pytest.fixture(scope="module")
def lost(server):
    done = server.manage("shell", "-c", LOSE)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()[-1]


def expect_card(page, turn):
    expect(page.locator(f'#coach-turn:not([aria-busy]) [data-for-turn="{turn}"]')).to_be_visible()
    expect(page.locator("#turn b")).to_have_text(str(turn))


def open_review(page, lost):
    page.goto(f"{lost}review/?as=blue")
    turn = page.locator("[data-key-moment]").first.get_attribute("data-key-moment", timeout=60_000)
    expect_card(page, turn)
    expect(page.locator("#replay")).not_to_have_attribute("aria-busy", "true")
    return turn


def test_it_opens_on_the_costliest_error_and_shows_the_better_turn(phone, lost):
    turn = open_review(phone, lost)
    first = phone.locator("[data-key-moment]").first
    expect(phone.locator("#coach-chance")).to_have_text(f"{first.get_attribute('data-after')}%")
    for viewport in VIEWPORTS:
        phone.set_viewport_size(viewport)
        for part in (".moments", ".status", "#lane", "#coach-turn"):
            expect(phone.locator(part)).to_be_in_viewport(ratio=0.99)
        assert phone.evaluate("document.documentElement.scrollWidth") == viewport["width"]

    real = phone.locator("#lane-update").text_content()
    phone.locator('button[data-view="better"]').click()
    expect(phone.locator("#lane-update")).not_to_have_text(real)
    other = phone.locator("#lane-update").text_content()
    expect(phone).to_have_url(re.compile(f"turn={turn}&as=blue&view=better$"))
    phone.reload()
    expect(phone.locator("#lane-update")).to_have_text(other)
    phone.locator('button[data-view="played"]').click()
    expect(phone.locator("#lane-update")).to_have_text(real)


def test_a_count_steps_through_its_marked_turns_and_back_retraces(phone, lost):
    opening = open_review(phone, lost)
    count = phone.locator('[data-count="mistake"]').first
    turns = count.get_attribute("data-turns").split(",")
    for marks in (".graph-marks", ".verdict-marks", "#log"):
        expect(phone.locator(f"{marks} .mistake")).to_have_count(len(turns))
    following = [turns[(turns.index(opening) + step) % len(turns)] for step in (1, 2)]

    count.click()
    expect_card(phone, following[0])
    expect(phone.locator("#lane")).to_be_in_viewport(ratio=1)
    phone.locator('[rel="next"]').press("Enter")
    expect_card(phone, following[1])
    expect(phone.locator('[rel="next"]')).to_be_focused()

    for turn in (following[0], opening):
        phone.go_back()
        expect_card(phone, turn)


def test_the_walk_takes_tries_until_one_is_sound(phone, lost):
    open_review(phone, lost)
    phone.set_viewport_size(VIEWPORTS[0])
    phone.locator("[data-walk]").click()
    turn = int(phone.locator("[data-walk-turn]").get_attribute("data-walk-turn"))
    stored = phone.request.get(f"{lost}replay.json").json()["turns"][turn]

    def attempt(choice):
        expect(phone.locator("#match.choosing [data-confirm]")).to_be_in_viewport(ratio=0.99)
        phone.evaluate("sessionStorage.clear()")  # A script is quick enough to pass for a double tap.
        tap_choice(phone, choice)
        expect(phone.locator("[data-why]")).not_to_be_empty()
        phone.evaluate("sessionStorage.clear()")

    attempt(stored["choices"]["blue"])
    expect(phone.locator('[data-walk-state="failed"] #feedback')).to_be_focused()
    phone.locator("[data-answer]").click()
    answer = phone.locator("[data-tried]").get_attribute("data-tried")
    phone.go_back()
    phone.locator("[data-retry]").click()
    attempt(answer)
    phone.locator('[data-walk-state="found"] [data-next]').click()
    while phone.locator("[data-walk-state]").get_attribute("data-walk-state") != "over":
        phone.goto(phone.locator("[data-skip]").evaluate("link => link.href"))

    expect(phone.locator('[data-outcome="found"]')).to_have_count(1)


def test_from_the_end_screen_through_failed_requests_to_playing_on(phone):
    start_bot_match(phone, game_format="quick")
    while not phone.locator("[data-result]").count():
        choose(phone, "AA_TOWER", "ALL_IN", "PRESS")
    requests = re.compile(r"/m/[\w-]+/(coach|replay/reel)/")
    phone.route(requests, lambda route: route.abort())

    phone.locator("[data-review]").click()
    expect(phone.locator("#coach-failed")).to_be_in_viewport()
    expect(phone.locator("#coach-progress")).to_be_hidden()
    expect(phone.locator("#reel-failed")).to_be_visible()
    phone.unroute(requests)
    turn = int(phone.locator("[data-review-status=ready]").get_attribute("data-opens-at", timeout=60_000))
    expect_card(phone, turn)
    expect(phone.locator(".message.error:visible")).to_have_count(0)
    phone.problems[:] = [each for each in phone.problems if "ERR_FAILED" not in each]
    phone.locator("[data-try-again]").click()

    expect(phone.locator(f'[data-turn="{turn}"]:not([inert]) [data-choice]').first).to_be_visible()
    choose(phone, "RETREAT")
    assert turn_of(phone) == turn + 1
    expect(phone.locator(".log-row")).to_have_count(1)


def test_a_log_whose_request_failed_asks_again_and_a_loss_orders_its_review(desktop):
    start_bot_match(desktop, game_format="quick")
    choose(desktop, "RETREAT")
    desktop.route(re.compile("/log/"), lambda route: route.fulfill(status=503), times=1)

    desktop.reload()

    expect(desktop.locator(".log-row")).to_have_count(1)
    assert desktop.problems
    desktop.problems[:] = [each for each in desktop.problems if "503" not in each]
    desktop.locator('[data-opens="menu"]').click()
    desktop.locator('[data-opens="surrender"]').click()
    with desktop.expect_response(re.compile(r"/coach/\?ahead")) as ordered:
        desktop.locator("[data-surrender]").click()
    assert ordered.value.status == 204
