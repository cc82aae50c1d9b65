import sqlite3
from contextlib import closing

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.harness.browser import PHONE, forget_socket_errors, watched_page
from benchmarks.harness.visitor import Visitor
from tests.chat.test_sockets import open_room, play

BOX, LINES = "[data-chat-input]", "[data-chat-lines] [data-chat-text]"


def enter(page, visitor, path):
    page.context.add_cookies(
        [{"name": name, "value": value, "url": visitor.server.url} for name, value in visitor.cookies.items()]
    )
    page.goto(path)
    page.wait_for_selector("[data-chat-place]", state="attached")


def say(page, text):
    page.fill(BOX, text)
    page.press(BOX, "Enter")


def compose(page, done, last):
    """Type as a Korean keyboard does, which leaves the last syllable open."""
    keyboard = page.context.new_cdp_session(page)
    page.focus(BOX)
    keyboard.send("Input.insertText", {"text": done})
    keyboard.send("Input.imeSetComposition", {"text": last, "selectionStart": 1, "selectionEnd": 1})
    return keyboard


def store_unannounced(server, path, texts):
    """As another process would, whose news is lost."""
    copy = """INSERT INTO chat_message (code, conversation, author_id, client_id, kind, text, created_at)
        SELECT hex(randomblob(6)), conversation, author_id, hex(randomblob(6)), kind, ?,
        datetime('now', '-2 hours') FROM chat_message WHERE conversation = ? LIMIT 1"""
    with closing(sqlite3.connect(server.data_dir / "db.sqlite3", timeout=20)) as database, database:
        database.executemany(copy, [(text, path.split("/")[2]) for text in texts])


def test_two_players_chat_in_korean_through_lost_news_and_a_server_kill(browser, start_server):
    server = start_server()
    host, friend = Visitor(server), Visitor(server)
    path = open_room(host)
    host.post(f"{path}options/", {"format": "standard", "turn_seconds": 60, "best_of": 1})
    play(path, host, friend)
    with (
        watched_page(browser, server.url, viewport={"width": 1366, "height": 640}) as desktop,
        watched_page(browser, server.url, **PHONE | {"viewport": {"width": 360, "height": 560}}) as phone,
    ):
        enter(desktop, host, path)
        enter(phone, friend, path)
        enter_key = {"key": "Enter", "code": "Enter"}
        for repeats_enter in (True, False):
            keyboard = compose(desktop, "안", "녕")
            keyboard.send(
                "Input.dispatchKeyEvent", {"type": "rawKeyDown", "windowsVirtualKeyCode": 229, **enter_key}
            )
            keyboard.send("Input.insertText", {"text": "녕"})
            if repeats_enter:
                desktop.keyboard.press("Enter")
            expect(desktop.locator(BOX)).to_have_value("")
        desktop.locator(BOX).press_sequentially("11<i>q")
        desktop.keyboard.press("Enter")
        said = ["안녕", "안녕", "11<i>q"]
        expect(phone.locator("[data-chat-unread]")).to_have_text("3")
        expect(phone.locator("[data-chat-peek]")).to_contain_text("11<i>q")
        assert desktop.locator("[data-chosen], .selecting").count() == 0

        phone.tap(".chat-button")
        phone.wait_for_selector("#chat.open")  # Opening moves the focus.
        compose(phone, "ㅋㅋ 가", "자")
        phone.tap("[data-chat-send]")
        said.append("ㅋㅋ 가자")
        expect(desktop.locator(LINES)).to_have_text(said)
        expect(phone.locator(BOX)).to_have_value("")
        expect(phone.locator(BOX)).to_be_focused()
        assert Axe().run(phone, context="#chat").violations_count == 0
        phone.set_viewport_size({"width": 360, "height": 280})
        for in_sight in ("#clock", BOX):
            expect(phone.locator(in_sight)).to_be_in_viewport(ratio=1)
        say(phone, "가" * 201)
        expect(phone.locator("[data-chat-refusal=too_long]")).to_contain_text("200자")
        expect(phone.locator(BOX)).to_have_value("가" * 201)

        store_unannounced(server, path, earlier := [f"line {number}" for number in range(12)])
        expect(desktop.locator(LINES)).to_have_text(said := said + earlier)
        scroller = desktop.locator(".chat-scroll")
        scroller.evaluate("each => each.scrollTop = 50")
        server.kill()
        say(phone, "서버 죽었나")
        expect(phone.locator("[data-chat-pending]")).to_have_text("서버 죽었나")
        server.start()
        for page in (desktop, phone):
            expect(page.locator(LINES)).to_have_text([*said, "서버 죽었나"])
            expect(page.locator("#offline")).to_be_hidden()
        expect(desktop.locator("[data-chat-newer]")).to_be_visible()
        assert scroller.evaluate("each => each.scrollTop") == 50
        for page in (desktop, phone):
            forget_socket_errors(page)


def test_a_visitor_becomes_a_guest_by_talking_and_keeps_what_was_refused(server, desktop):
    host, friend = Visitor(server), Visitor(server)
    play(path := open_room(host), host, friend)
    enter(desktop, Visitor(server), path)
    said = [str(number) for number in range(8)]

    desktop.evaluate(
        """texts => texts.forEach((text) => {
            const box = document.querySelector("[data-chat-input]");
            box.value = text;
            box.form.requestSubmit();
        })""",
        [*said, "one too many"],
    )

    expect(desktop.locator("[data-chat-refusal=too_fast]")).to_contain_text("초 뒤에")
    desktop.reload()
    expect(desktop.locator(".chat .own [data-chat-text]")).to_have_text(said)
    expect(desktop.locator(BOX)).to_have_value("one too many")
