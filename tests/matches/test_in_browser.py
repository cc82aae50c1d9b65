import re

from playwright.sync_api import expect

from benchmarks.harness.browser import PHONE, forget_socket_errors, watched_page
from benchmarks.harness.playing import choose, learn_first_skill, start_bot_match, turn_of


def test_a_newcomer_plays_a_whole_match_on_a_phone_and_finds_it_in_the_history(phone):
    start_bot_match(phone, game_format="quick")
    places = set()

    while not phone.locator("[data-result]").count():
        if phone.locator("[data-learn]").count():
            learn_first_skill(phone)
            continue
        places.add(
            tuple(phone.locator(part).bounding_box()["y"] for part in ("#lane", "#picture", "#group-evade"))
        )
        assert not re.search(r"[{}]|\(가\)|None", phone.locator(".story").inner_text())
        choose(phone, "Q2_CAST", "CS_SAFE", "Q1_CAST", "WAIT", "BUSH_OUT")
    turns, result = turn_of(phone) - 1, phone.locator("[data-result]").get_attribute("data-result")

    assert len(places) == 1, "the screen jumped between turns"
    phone.get_by_role("link", name="전적").click()
    phone.locator(f".match-row.{result}").click()
    expect(phone.locator(".log-row")).to_have_count(turns)
    phone.locator("[data-rematch]").click()
    expect(phone.locator('[data-turn="1"]')).to_be_visible()


def test_the_usual_choices_fit_a_phone_without_scrolling(phone):
    start_bot_match(phone, game_format="quick")
    for _ in range(3):
        learn_first_skill(phone)

    boxes = [button.bounding_box() for button in phone.locator("[data-choice]:visible").all()]

    assert len(boxes) >= 11
    assert max(box["y"] + box["height"] for box in boxes) <= 844
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_a_double_tap_plays_one_turn(phone):
    start_bot_match(phone)

    phone.locator('[data-choice="RETREAT"]').dblclick(delay=40)
    phone.get_by_text("턴 기록").click()

    expect(phone.locator(".log-row")).to_be_in_viewport()
    assert turn_of(phone) == 2


def test_a_combination_takes_two_taps(phone):
    start_bot_match(phone)
    learn_first_skill(phone)

    phone.locator('[data-toggle="POTION"]').tap()
    phone.locator('[data-choice="RETREAT+POTION"]').tap()

    expect(phone.locator("#reveal .me")).to_contain_text("포션")
    expect(phone.locator('[data-toggle="POTION"]')).to_have_count(0)


def test_tooltips_work_by_touch(phone):
    start_bot_match(phone)

    phone.locator("#kit-me-Q").tap()
    expect(phone.locator("#tooltip")).to_contain_text("음파")
    phone.locator("#lane").tap(position={"x": 380, "y": 110})
    phone.locator("#belongings-foe .slot").first.tap()
    expect(phone.locator("#tooltip")).to_contain_text("도란의 검")


def test_the_keyboard_plays_in_hangul_mode_too_and_keeps_its_focus(desktop):
    start_bot_match(desktop)
    desktop.keyboard.press("q")
    expect(desktop.locator("[data-learn]")).to_have_count(0)

    desktop.evaluate("document.dispatchEvent(new KeyboardEvent('keydown', {key: 'Process', code: 'Digit1'}))")
    expect(desktop.locator("#match")).to_have_attribute("data-turn", "2")
    desktop.locator('[data-choice="RETREAT"]').focus()
    for turn in ("3", "4"):
        desktop.keyboard.press("Enter")
        expect(desktop.locator("#match")).to_have_attribute("data-turn", turn)

    expect(desktop.locator('[data-choice="RETREAT"]')).to_be_focused()
    expect(desktop.locator(".log-row")).to_have_count(3)
    desktop.reload()
    expect(desktop.locator(".log-row")).to_have_count(3)


def press_on(page, selector):
    """Tabs to a button, which must show its focus, and presses it."""
    for _ in range(100):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            expect(page.locator(":focus-visible")).to_have_css("outline-style", "solid")
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def press_for_a_turn(page, key):
    turn = turn_of(page)
    page.keyboard.press(key)
    page.locator(f'[data-turn]:not([data-turn="{turn}"])').wait_for(state="attached")


def test_a_whole_match_is_played_by_keyboard_alone(desktop):
    start_bot_match(desktop, bot="easy", game_format="quick", bot_champion="lee_sin")
    for skill in "QWE":
        desktop.keyboard.press(skill.lower())
        expect(desktop.locator(f'[data-learn][value="{skill}:1"]')).to_have_count(0)
    desktop.keyboard.press("w")
    press_for_a_turn(desktop, "5")
    expect(desktop.locator("#reveal .me")).to_contain_text("방호")

    while not desktop.locator(".shop").count():
        is_safe = turn_of(desktop) > 10 and desktop.locator('[data-choice="RECALL"]').count()
        press_for_a_turn(desktop, "9" if is_safe else "5")
    press_on(desktop, '[data-buy="health_potion"]')
    expect(desktop.locator('[data-buy="health_potion"]')).to_contain_text("×2")
    press_on(desktop, '[data-choice="WAIT"]')
    expect(desktop.locator("#groups :focus-visible")).to_be_visible()

    while not desktop.locator("[data-result]").count():
        forward = (key for key in "36" if desktop.locator(f'li[data-key="{key}"]').count())
        press_for_a_turn(desktop, next(forward, "Enter"))
    expect(desktop.locator("#end-name")).to_be_focused()
    press_on(desktop, "[data-rematch]")
    expect(desktop.locator('[data-turn="1"]')).to_be_visible()


def test_recalling_opens_the_shop_and_the_way_back_plays_itself(phone):
    start_bot_match(phone)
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
    start_bot_match(desktop)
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
    start_bot_match(phone)
    phone.get_by_role("button", name="메뉴").click()
    phone.get_by_role("button", name="항복").click()
    expect(phone.locator("[data-result]")).to_have_count(0)

    phone.locator("[data-surrender]").click()

    expect(phone.locator('[data-result="loss"]')).to_be_visible()


def test_the_page_comes_back_by_itself_after_a_restart_and_forgets_clicks_made_offline(browser, start_server):
    server = start_server()
    with watched_page(browser, server.url, **PHONE) as page:
        start_bot_match(page)
        choose(page, "RETREAT")
        server.kill()
        expect(page.locator("#offline")).to_be_visible()
        for _ in range(3):
            page.locator('[data-choice="RETREAT"]').click()

        server.start()
        expect(page.locator("#offline")).to_be_hidden(timeout=15_000)
        choose(page, "MV_DODGE", "RETREAT")

        assert turn_of(page) == 3
        expect(page.locator("#reveal .me")).not_to_have_text("후퇴")
        forget_socket_errors(page)
