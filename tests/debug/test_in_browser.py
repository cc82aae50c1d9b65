import re

from playwright.sync_api import expect

from benchmarks.harness.playing import choose, start_bot_match

MILLISECONDS = re.compile(r"\d ms$")


def test_staff_see_inside_a_match_and_export_its_turn(desktop, server):
    page = desktop
    start_bot_match(page, bot="easy")
    code = page.url.split("/")[-2]
    promote = f"User.objects.filter(seats__match__code={code!r}).update(is_staff=True)"
    server.manage("shell", "-c", promote).check_returncode()
    page.reload()
    expect(page.locator("#match:not([inert])")).to_be_visible()
    page.keyboard.press("Backquote")
    expect(page.locator("#debug-trip")).to_have_text(MILLISECONDS)

    choose(page, "WAIT")
    for name in ("resolve", "render", "draw", "frame"):
        expect(page.locator(f"#debug-{name}")).to_have_text(MILLISECONDS)
    expect(page.locator('#debug [data-side="blue"]')).to_contain_text("2턴에 나오는 선택지")
    box = page.locator(".debug-grid").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 4, box["y"] + box["height"] * 0.6)
    expect(page.locator("#debug-cell")).to_have_text("15, 12")

    page.locator('[data-opens="menu"]').click()
    page.locator('[data-opens="surrender"]').click()
    page.locator("[data-surrender]").click()
    expect(page.locator("[data-result]")).to_be_visible()
    page.goto(f"/m/{code}/replay/?turn=1&as=red")
    expect(page.locator('#debug [data-side="red"]')).to_be_visible()
    box = page.locator(".debug-grid").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 4, box["y"] + box["height"] * 0.6)
    expect(page.locator("#debug-cell")).to_have_text("45, 12")

    with page.expect_download() as download:
        page.locator("[data-scenario]").click()
    assert download.value.suggested_filename.endswith("-turn-1.json")
