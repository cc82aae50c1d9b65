"""Playing in a browser, through the page's test hooks."""

from playwright.sync_api import Page, expect


def start_bot_match(
    page: Page, *, bot: str | None = None, game_format: str | None = None, **picks: str
) -> None:
    """`picks` are `champion`, `bot_champion` and `starter`."""
    page.goto("/")
    page.locator('[data-start="bot"]').click()
    for value in filter(None, (bot, game_format)):
        page.locator(f'[value="{value}"]').check()
    for fold in page.locator(".loadout details").all() if picks else ():
        fold.evaluate("fold => fold.open = true")
    for name, value in picks.items():
        page.locator(f'[name="{name}"][value="{value}"]').check()
    page.locator("[data-ready]").click()
    expect(page.locator('[data-turn="1"]:not([inert])')).to_be_visible()


def turn_of(page: Page) -> int:
    return int(page.locator("[data-turn]").get_attribute("data-turn") or 0)


def click_choice(page: Page, *wanted: str) -> None:
    """Click the first wanted choice that is offered, or else the first on the screen."""
    buttons = page.locator("[data-choice]:visible")
    offered = buttons.evaluate_all("buttons => buttons.map(button => button.dataset.choice)")
    choice = next((choice for choice in wanted if choice in offered), offered[0])
    page.locator(f'[data-choice="{choice}"]').click()


def choose(page: Page, *wanted: str) -> None:
    turn = turn_of(page)
    click_choice(page, *wanted)
    page.locator(f'[data-turn]:not([data-turn="{turn}"])').wait_for(state="attached")


def learn_first_skill(page: Page) -> None:
    button = page.locator("[data-learn]").first
    value = button.get_attribute("value")
    button.click()
    expect(page.locator(f'[data-learn][value="{value}"]')).to_have_count(0)
