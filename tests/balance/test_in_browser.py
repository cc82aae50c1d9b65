from playwright.sync_api import expect

from benchmarks.harness.browser import DESKTOP, PHONE, watched_page
from benchmarks.harness.playing import choose, start_bot_match

MAKE_DESIGNER = """
from django.contrib.auth.models import Group
from accounts.models import User
from matches.balance.apps import DESIGNERS
User.objects.create_user("Tuner", password="a long password").groups.add(Group.objects.get(name=DESIGNERS))
"""
# Rank 1, with the 11.5 that the starting item adds.
OLD_DAMAGE, NEW_DAMAGE = "67", "211"
FIRST_RESULTS_MS = 120_000


def expect_q_damage(page, damage):
    page.locator('.side.me [data-opens="details"]').tap()
    expect(page.locator("#details-list li", has=page.locator("strong", has_text="음파"))).to_contain_text(
        damage
    )
    page.keyboard.press("Escape")


def change_simulate_and_publish(admin):
    admin.goto("/admin/balance/skill/lee_sin.Q/change/")
    admin.locator('[name="login"]').fill("Tuner")
    admin.locator('[name="password"]').fill("a long password")
    admin.keyboard.press("Enter")
    admin.locator('input[value="55"]').fill("199.5")
    admin.locator('[name="_save"]').click()

    admin.locator('a[href="/admin/balance/simulate/"]').first.click()
    admin.locator('[data-simulate="first"]').click()
    expect(admin.locator("[data-verdict]").first).to_be_visible(timeout=FIRST_RESULTS_MS)
    admin.locator("[data-cancel]").click()

    admin.locator('a[href="/admin/balance/publish/"]').first.click()
    expect(admin.locator(".changes")).to_contain_text("199.5 / 80")
    admin.locator('[name="reason"]').fill("음파가 너무 약했습니다.")
    admin.locator("[data-publish]").click()
    admin.locator('[data-release="2"] a').click()
    expect(admin.locator(".patch-entry .buff ins")).to_contain_text("199.5 / 80")


def test_a_published_number_is_in_new_matches_but_not_in_running_ones_or_replays(browser, start_server):
    server = start_server()
    assert server.manage("shell", "-c", MAKE_DESIGNER).returncode == 0
    with watched_page(browser, server.url, **PHONE) as player:
        start_bot_match(player, game_format="quick")
        running = player.url

        with watched_page(browser, server.url, **DESKTOP) as admin:
            change_simulate_and_publish(admin)

        start_bot_match(player, game_format="quick")
        assert player.url != running
        expect_q_damage(player, NEW_DAMAGE)

        player.goto(running)
        choose(player, "RETREAT")
        expect_q_damage(player, OLD_DAMAGE)

        player.get_by_role("button", name="메뉴").click()
        player.get_by_role("button", name="항복").click()
        player.locator("[data-surrender]").click()
        player.locator("[data-replay]").click()
        expect(player.locator('.replay-links [href="/patches/1/"]')).to_be_visible()
        expect_q_damage(player, OLD_DAMAGE)
