"""Playing in a browser, through the page's test hooks."""

from playwright.sync_api import Page, expect

# A script's clicks need not wait for a new turn to take input. The shop's way back has no confirmation.
COMMIT = """(match, wanted) => {
  const offered = match.querySelector("[data-offered]")?.dataset.offered.split(" ");
  if (!offered) return; // A turn that played itself has ended the match.
  const choice = wanted.find((each) => offered.includes(each)) ?? offered[0];
  const button = document.querySelector(`[data-choice="${choice}"]`);
  if (button.getAttribute("aria-pressed") !== "true") button.click();
  if (button.type === "button") document.querySelector("[data-confirm]").click();
}"""


def start_bot_match(
    page: Page, *, bot: str | None = None, game_format: str | None = None, **picks: str
) -> None:
    """`picks` are `champion`, `bot_champion` and `starter`."""
    page.goto("/play/bot/")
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


def offered(page: Page) -> list[str]:
    return (page.locator("[data-offered]").get_attribute("data-offered") or "").split()


def click_choice(page: Page, *wanted: str) -> None:
    """Commit the first wanted choice that is offered, or else the first of all, at once and by script."""
    page.locator("#match:not([inert]):has([data-choice], [data-result])").evaluate(COMMIT, list(wanted))


def tap_choice(page: Page, choice: str) -> int:
    """Commit a choice as a finger does, once the turn takes input. Returns the number of taps."""
    button = page.locator(f'[data-choice="{choice}"]')
    cell = page.locator("#groups li").filter(has=button)
    group = (cell.get_attribute("id") or "").split("-")[1]
    way = [] if cell.is_visible() else [page.locator(f'[data-group="{group}"]')]
    if (first := cell.locator("[data-choice]").first).get_attribute("data-choice") != choice:
        way.append(first)
    way += [button, page.locator("[data-confirm]")]
    for each in way:
        each.tap()
    return len(way)


def choose(page: Page, *wanted: str) -> None:
    turn = turn_of(page)
    click_choice(page, *wanted)
    page.locator(f'[data-turn]:is(.over, :not([data-turn="{turn}"]))').wait_for(state="attached")


def learn_first_skill(page: Page) -> None:
    button = page.locator("[data-learn]").first
    value = button.get_attribute("value")
    button.click()
    expect(page.locator(f'[data-learn][value="{value}"]')).to_have_count(0)
