import re

from playwright.sync_api import expect

from benchmarks.harness.browser import PHONE, forget_socket_errors, watched_page
from benchmarks.harness.playing import choose, learn_first_skill, start_bot_match, tap_choice, turn_of
from benchmarks.harness.server import command_after

# Notes whether a finger could reach the controls at the moment when a turn or the result arrives.
PRESS_AT_ONCE = """() => new MutationObserver((changes, observer) => {
  if (!document.querySelector('[data-turn="2"], .over')) return;
  const button = document.querySelector('[data-rematch], [data-choice="MV_DODGE"]');
  const { x, y } = button.getBoundingClientRect();
  window.reached = button.contains(document.elementFromPoint(x + 20, y + 20));
  observer.disconnect();
}).observe(document.getElementById("match"), { attributes: true })"""


def test_a_newcomer_plays_a_whole_match_on_a_phone_and_finds_it_in_the_history(phone):
    start_bot_match(phone, game_format="brawl")

    while not phone.locator("[data-result]").count():
        assert not re.search(r"[{}]|\(가\)|None", phone.locator(".story").inner_text())
        choose(phone, "Q2_CAST", "Q1_CAST", "ALL_IN")
    turns, result = turn_of(phone) - 1, phone.locator("[data-result]").get_attribute("data-result")

    phone.get_by_role("link", name="전적").click()
    phone.locator(f".match-row.{result}").click()
    phone.locator("#log summary").first.tap()
    expect(phone.locator(".log-row")).to_have_count(turns)
    phone.locator("#log summary").first.tap()
    phone.locator("[data-rematch]").click()
    expect(phone.locator('[data-turn="1"]')).to_be_visible()


def test_a_tap_previews_a_second_commits_and_a_third_in_the_new_turn_does_nothing(phone):
    start_bot_match(phone, game_format="standard")
    dodge = phone.locator('[data-choice="MV_DODGE"]')

    dodge.tap()
    expect(phone.locator('[data-preview="MV_DODGE"]')).to_be_visible()
    assert turn_of(phone) == 1
    phone.evaluate(PRESS_AT_ONCE)
    dodge.tap()

    expect(phone.locator("#match")).to_have_attribute("data-turn", "2")
    assert phone.evaluate("window.reached") is False
    expect(phone.locator("[data-preview]:visible")).to_have_count(0)
    phone.locator("#log summary").first.tap()
    expect(phone.locator(".log-row")).to_be_in_viewport()


def test_the_end_screen_takes_no_tap_at_first(phone):
    start_bot_match(phone, game_format="standard")
    phone.evaluate(PRESS_AT_ONCE)
    phone.locator("[data-surrender]").evaluate("button => button.click()")

    expect(phone.locator("[data-result]")).to_be_visible()
    assert phone.evaluate("window.reached") is False
    phone.locator("[data-rematch]").tap()
    expect(phone.locator("[data-offered]")).to_be_visible()


def test_a_combination_is_played_whole_or_seen_to_be_dropped(phone):
    start_bot_match(phone, game_format="standard")
    for choice in ("RETREAT", "RETREAT+POTION", "MV_DODGE"):
        phone.locator(f'[data-choice="{choice}"]').tap()

    expect(phone.locator('[data-choice][aria-pressed="true"]')).to_have_attribute("data-choice", "MV_DODGE")
    expect(phone.locator('[data-choice$="POTION"]:visible')).to_have_count(0)
    assert turn_of(phone) == 1
    assert tap_choice(phone, "ALL_IN+POTION") == 4
    expect(phone.locator("#reveal .pair .me")).to_contain_text("포션")


def test_the_attacks_stay_open_after_an_attack_and_the_lane_opens_after_anything_else(phone):
    start_bot_match(phone, game_format="standard")
    opened = []
    for turn, choice in enumerate(("ALL_IN", "BUSH_IN"), 2):
        tap_choice(phone, choice)
        expect(phone.locator("#match")).to_have_attribute("data-turn", str(turn))
        opened.append(phone.locator('[data-group][aria-expanded="true"]').get_attribute("data-group"))

    assert opened == ["attack", "lane"]


def test_a_last_hit_behind_another_group_marks_its_tab(phone):
    start_bot_match(phone, game_format="brawl")
    has_dot = "tab => getComputedStyle(tab, '::after').content !== 'none'"
    lane = phone.locator('[data-group="lane"]')
    expect(phone.locator('[data-choice="CS_SAFE"]')).to_be_visible()
    assert not lane.evaluate(has_dot)

    phone.locator('[data-group="attack"]').dispatch_event("click")

    assert lane.evaluate(has_dot)


def test_a_mouse_previews_by_resting_and_commits_with_a_click(desktop):
    start_bot_match(desktop, game_format="standard")

    desktop.locator('[data-choice="RETREAT"]').hover()
    expect(desktop.locator('[data-preview="RETREAT"]')).to_be_visible()
    expect(desktop.locator("[data-story]")).to_be_visible()
    desktop.locator('[data-choice="RETREAT+POTION"]').dblclick(delay=40)

    expect(desktop.locator("#reveal .pair .me")).to_contain_text("포션")
    assert turn_of(desktop) == 2


def test_a_tap_on_a_side_lists_its_skills_and_items(phone):
    start_bot_match(phone, bot_champion="lee_sin", game_format="standard")
    expect(phone.locator(".foe [data-champion]")).to_have_text("리신")

    phone.locator('.foe [data-opens="details"]').tap()

    expect(phone.locator("#details")).to_contain_text("음파")
    expect(phone.locator("#details")).to_contain_text("도란의 검")


def test_the_keyboard_plays_in_hangul_mode_too_and_keeps_its_focus(desktop):
    start_bot_match(desktop, game_format="standard")
    desktop.keyboard.press("q")
    expect(desktop.locator("[data-learn]")).to_have_count(0)

    for _ in range(2):
        desktop.evaluate(
            "document.dispatchEvent(new KeyboardEvent('keydown', {key: 'Process', code: 'Digit1'}))"
        )
    expect(desktop.locator("#match")).to_have_attribute("data-turn", "2")
    press_for_a_turn(desktop, "4", "Enter")
    press_for_a_turn(desktop, "Enter", "Enter")

    expect(desktop.locator('[data-choice="MV_DODGE"]')).to_be_focused()
    desktop.reload()
    expect(desktop.locator(".log-row")).to_have_count(turn_of(desktop) - 1)


def press_on(page, selector, tabs):
    """Reaches a button within so many Tabs, and presses it. It must show its focus."""
    expect(page.locator("[data-settling]")).to_have_count(0)
    for _ in range(tabs + 1):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            expect(page.locator(":focus-visible")).to_have_css("outline-style", "solid")
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"{tabs} Tabs do not reach {selector}")


def press_for_a_turn(page, *keys):
    turn = turn_of(page)
    expect(page.locator("[data-settling]")).to_have_count(0)
    for key in keys:
        page.keyboard.press(key)
    page.locator(f'[data-turn]:not([data-turn="{turn}"])').wait_for(state="attached")


def test_the_keyboard_combines_shops_in_a_few_tabs_and_asks_for_a_rematch(desktop):
    start_bot_match(desktop, bot="easy", game_format="quick", bot_champion="lee_sin")
    for skill in "QWE":
        desktop.keyboard.press(skill.lower())
        expect(desktop.locator(f'[data-learn][value="{skill}:1"]')).to_have_count(0)
    press_for_a_turn(desktop, "5", "w", "w")
    expect(desktop.locator("#reveal .pair .me")).to_contain_text("방호")

    while not desktop.locator(".shop").count():
        choose(desktop, "RECALL" if turn_of(desktop) > 10 else "RETREAT", "RETREAT")
    press_on(desktop, '[data-buy="health_potion"]', 8)
    expect(desktop.locator('[data-buy="health_potion"]')).to_contain_text("×2")
    press_for_a_turn(desktop, "1")
    expect(desktop.locator("#groups :focus-visible")).to_be_visible()

    while not desktop.locator("[data-result]").count():
        choose(desktop, "ALL_IN", "PRESS")
    expect(desktop.locator("#end-name")).to_be_focused()
    press_on(desktop, "[data-rematch]", 2)  # The recap's copy button comes first.
    expect(desktop.locator('[data-turn="1"]')).to_be_visible()


def test_recalling_opens_the_shop_and_the_way_back_plays_itself(phone):
    start_bot_match(phone, game_format="standard")
    for _ in range(10):
        choose(phone, "RETREAT")
    while not phone.locator(".shop").count():
        choose(phone, "RECALL", "RETREAT")
    left_on = turn_of(phone)

    expect(phone.locator('[data-buy="pickaxe"]')).to_be_disabled()
    phone.locator('[data-buy="health_potion"]').click()
    expect(phone.locator('[data-buy="health_potion"]')).to_contain_text("×2")
    choose(phone, "WAIT")

    expect(phone.locator('[data-choice="RETREAT"]')).to_be_visible()
    assert turn_of(phone) == left_on + 5


def test_keep_farming_folds_its_turns_into_one_line(desktop):
    start_bot_match(desktop, game_format="standard")
    learn_first_skill(desktop)

    while not desktop.locator(".log-fold .log-row:nth-child(2)").count():
        turn = turn_of(desktop)
        desktop.locator('#farming[value="farm"]').click()
        expect(desktop.locator("#match")).not_to_have_attribute("data-turn", str(turn))
        desktop.locator('#farming[value="farm"], .learn:not([hidden])').first.wait_for()
        if desktop.locator("[data-learn]").count():
            learn_first_skill(desktop)

    assert desktop.locator(".log-row").count() == turn_of(desktop) - 1
    assert desktop.locator(".log-row:visible").count() < turn_of(desktop) - 2


def test_surrendering_asks_first(phone):
    start_bot_match(phone, game_format="standard")
    phone.get_by_role("button", name="메뉴").click()
    phone.get_by_role("button", name="항복").click()
    expect(phone.locator("[data-result]")).to_have_count(0)

    phone.locator("[data-surrender]").click()

    expect(phone.locator('[data-result="loss"]')).to_be_visible()


def test_the_page_comes_back_by_itself_after_a_restart_and_forgets_clicks_made_offline(browser, start_server):
    server = start_server()
    with watched_page(browser, server.url, **PHONE) as page:
        start_bot_match(page, game_format="standard")
        choose(page, "RETREAT")
        page.evaluate("window.isFirstLoad = true")
        server.kill()
        expect(page.locator("#offline")).to_be_visible()
        for _ in range(3):
            page.locator('[data-choice="MV_DODGE"]').click()

        server.start()
        expect(page.locator("#offline")).to_be_hidden(timeout=15_000)
        choose(page, "RETREAT")

        assert turn_of(page) == 3
        expect(page.locator("#reveal .pair .me")).to_have_text("후퇴")
        assert page.evaluate("window.isFirstLoad")
        forget_socket_errors(page)


def test_the_page_reloads_itself_after_an_upgrade(browser, start_server):
    server = start_server()
    with watched_page(browser, server.url, **PHONE) as page:
        start_bot_match(page, game_format="standard")
        server.kill()
        (files,) = (server.data_dir / "static").iterdir()
        files.rename(files.with_name("next"))
        server.command = command_after(
            "from config import static_version as module; module.static_version = lambda folder: 'next'"
        )

        with page.expect_response("**/static/next/js/socket.js"):
            server.start()
        choose(page, "RETREAT")

        assert turn_of(page) == 2
        forget_socket_errors(page)
