from pathlib import Path

from playwright.sync_api import expect

from tests.replay.test_in_browser import expect_turn, open_replay


def test_sharing_a_turn_and_saving_the_result(desktop):
    desktop.context.grant_permissions(["clipboard-read", "clipboard-write"])
    open_replay(desktop)
    desktop.locator('[data-watch="red"]').click()
    expect(desktop.locator("#replay")).to_have_attribute("data-side", "red")
    desktop.locator('[data-row="3"]').click()
    expect_turn(desktop, 3)

    desktop.locator('[data-opens="share"]').click()
    expect(desktop.locator("#share img")).to_have_js_property("naturalWidth", 1200)
    send = desktop.locator("#share [data-share]")
    send.click()
    expect(send).to_have_text(send.get_attribute("data-done"))
    link = desktop.evaluate("navigator.clipboard.readText()")
    assert link.endswith("/red/3/")

    desktop.goto(link)
    desktop.locator("[data-replay]").click()
    expect_turn(desktop, 3)
    expect(desktop.locator("#replay")).to_have_attribute("data-as", "all")

    desktop.goto(link.partition("share/")[0])
    desktop.locator('[data-opens="share"]').click()
    with desktop.expect_download() as download:
        desktop.locator("[data-save]").click()
    assert download.value.suggested_filename == "ib-lol-talk-result.png"
    assert Path(download.value.path()).read_bytes().startswith(b"\x89PNG")
