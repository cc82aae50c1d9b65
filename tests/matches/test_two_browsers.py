import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.harness.browser import DESKTOP, PHONE, watched_page
from benchmarks.harness.playing import choose, click_choice, turn_of
from tests.matches.steps import hurry

# Axe does not judge text that lies over a drawing.
CONTRASTS_WITH_THE_FIGURE = """(fills) => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  const light = (colour) => {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const [red, green, blue] = [...pen.getImageData(0, 0, 1, 1).data].map((each) => (each / 255) ** 2.2);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  return fills.map((fill) => {
    const figure = fill.closest(".bar").querySelector(":scope > span");
    return light(getComputedStyle(figure).color) / light(getComputedStyle(fill).fill);
  });
}"""


@pytest.fixture
def friend(browser, server):
    with watched_page(browser, server.url, locale="en-US", **DESKTOP) as page:
        yield page


def get_ready(*pages):
    for page in pages:
        expect(page.locator("[data-settling]")).to_have_count(0)
        page.locator("[data-ready]").click()
    for page in pages:
        expect(page.locator('[data-turn="1"]:not([inert])')).to_be_visible()


def invite(host, friend):
    host.goto("/")
    host.locator('[data-start="invite"]').click()
    host.wait_for_url("**/m/**")
    friend.goto(host.url)


def play_turn(one, other, *wanted):
    turn = turn_of(one)
    click_choice(one, *wanted)
    choose(other, *wanted)
    expect(one.locator("#match")).to_have_attribute("data-turn", str(turn + 1))


def test_two_guests_go_from_an_invitation_to_a_rematch(phone, friend):
    invite(phone, friend)
    chat, transfer = (friend.locator(each).bounding_box() for each in (".chat", "[data-transfer]"))
    assert transfer["y"] >= chat["y"] + chat["height"]
    phone.get_by_label("경기 방식").select_option("quick")
    expect(friend.locator("#seats")).to_contain_text("Quick")
    get_ready(friend, phone)

    assert min(phone.locator(".bar.health rect").evaluate_all(CONTRASTS_WITH_THE_FIGURE)) >= 3
    expect(phone).to_have_title(re.compile("내 차례"))
    click_choice(phone, "PRESS")
    click_choice(phone, "CS_PUSH")
    expect(phone.locator("[aria-current][data-choice]")).to_have_attribute("data-choice", "CS_PUSH")
    expect(phone).not_to_have_title(re.compile("내 차례"))
    expect(friend.locator("#waiting")).to_have_text("Your opponent has chosen")
    choose(friend, "ALL_IN")
    expect(phone.locator("#reveal .pair .foe")).to_have_text("올인")
    friend.get_by_role("button", name="Emotes").click()
    friend.get_by_role("button", name="Nice read!").click()
    expect(phone.locator("#emote-foe")).to_have_text("와, 잘 읽네요!")
    while not phone.locator("[data-result]").count():
        click_choice(friend, "CS_SAFE", "WAIT")
        choose(phone, "ALL_IN", "PRESS")
        expect(friend.locator("#match")).to_have_attribute("data-turn", str(turn_of(phone)))

    results = [page.locator("[data-result]").get_attribute("data-result") for page in (phone, friend)]
    assert sorted(results) == ["loss", "win"]
    first_match = phone.url
    phone.locator("[data-rematch]").click()
    friend.get_by_role("button", name="Accept the rematch").click()
    expect(phone.locator(".between")).to_have_text("1 : 0" if results[0] == "win" else "0 : 1")
    get_ready(phone, friend)
    assert phone.url == friend.url != first_match


def test_the_clock_never_promises_more_than_the_server_allows_whatever_the_devices_time(phone, friend):
    phone.clock.set_system_time("2001-01-01")
    invite(phone, friend)
    get_ready(phone, friend)

    def shown():
        return int(re.match(r"\d+", phone.locator("#clock").inner_text())[0])

    expect(phone.locator("#clock")).to_contain_text("+15")
    before = shown()
    phone.clock.set_system_time("1999-01-01")
    expect(phone.locator("#clock")).not_to_have_text(f"{before}+15")

    assert shown() < before < 15


def test_a_phone_that_silently_loses_its_network_is_back_in_its_seat_without_a_reload(
    browser, server, friend
):
    with watched_page(browser, server.url, **PHONE) as phone:
        lines = []

        def through_a_line_that_can_go_dead(socket):
            far_end, line = socket.connect_to_server(), {"dead": False}
            lines.append(line)
            socket.on_message(lambda message: line["dead"] or far_end.send(message))
            far_end.on_message(lambda message: line["dead"] or socket.send(message))

        phone.route_web_socket("**/ws/m/**", through_a_line_that_can_go_dead)
        invite(phone, friend)
        get_ready(phone, friend)
        play_turn(phone, friend, "MV_DODGE")
        phone.evaluate("window.notReloaded = true")

        lines[-1]["dead"] = True
        click_choice(phone, "PRESS")
        click_choice(friend, "RETREAT")
        expect(phone.locator("#waiting")).to_have_text("상대 선택 완료", timeout=15_000)
        choose(phone, "RETREAT")

        expect(phone.locator("#reveal .pair .me")).to_have_text("후퇴")
        assert phone.evaluate("window.notReloaded")
        assert len(lines) == 2


def test_a_player_who_timed_out_stops_the_countdown_with_a_tap(server, phone, friend):
    invite(phone, friend)
    get_ready(phone, friend)
    play_turn(phone, friend, "RETREAT")
    click_choice(friend, "RETREAT")
    expect(phone.locator("[data-opponent-chose]")).to_be_visible()
    hurry(server, urlsplit(phone.url).path, "edit.play.blue.reserve = -15")
    expect(friend.locator('[data-forfeit="win"]')).to_be_visible(timeout=20_000)

    phone.locator("[data-here]").tap()

    expect(friend.locator("[data-forfeit]")).to_have_count(0)
