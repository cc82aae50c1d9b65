from playwright.sync_api import expect

from benchmarks.harness.playing import start_bot_match


def test_filters_open_when_wanted_and_end_up_in_the_address(phone, server):
    start_bot_match(phone, game_format="quick")
    phone.goto("/history/")
    expect(phone.get_by_label("경기 방식")).to_be_hidden()

    phone.locator(".filters summary").click()
    phone.get_by_label("경기 방식").select_option("standard")
    phone.get_by_role("button", name="적용").click()

    expect(phone).to_have_url(f"{server.url}/history/?format=standard")
    expect(phone.locator(".filters summary .tag")).to_contain_text("경기 방식")
    phone.get_by_role("link", name="필터 초기화").click()
    expect(phone.locator(".match-row.playing")).to_have_count(1)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390

    phone.set_viewport_size({"width": 1280, "height": 800})
    phone.reload()
    expect(phone.get_by_label("경기 방식")).to_be_visible()
