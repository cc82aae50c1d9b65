"""In Chromium: the match page's first load, and the time from a click to the next turn against each bot."""

import tempfile
from argparse import ArgumentParser
from random import Random

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.figures import with_interval
from benchmarks.harness.browser import PHONE, find_chromium, watched_page
from benchmarks.harness.playing import start_bot_match
from benchmarks.harness.server import Server
from engine.bots import DIFFICULTIES

# Timed inside the page, from the click until the next turn's fragments are in place.
_TIMED_CLICK = """async (roll) => {
  const match = document.getElementById("match");
  const changed = (test) => new Promise((done) => {
    const observer = new MutationObserver(() => test() && (observer.disconnect(), done()));
    observer.observe(match, { attributes: true, childList: true, subtree: true });
  });
  for (let skill; (skill = document.querySelector("[data-learn]")); ) {
    skill.click();
    await changed(() => !skill.isConnected);
  }
  const buttons = [...document.querySelectorAll("[data-choice]")];
  if (!buttons.length) return changed(() => document.querySelector("[data-choice], [data-result]"));
  const button = buttons[roll < 0.7 ? 0 : Math.floor((roll - 0.7) / 0.3 * buttons.length)];
  // Selecting and its preview come before the click that is timed.
  if (button.type === "button") {
    button.click();
    await new Promise((done) => setTimeout(done, 30));
  }
  const turn = match.dataset.turn, began = performance.now();
  button.click();
  await changed(() => match.dataset.turn !== turn);
  return performance.now() - began;
}"""
_BYTES_LOADED = """() => ["navigation", "resource"]
  .flatMap((type) => performance.getEntriesByType(type))
  .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def first_load_kb(browser: Browser, server: Server) -> float:
    with watched_page(browser, server.url, **PHONE) as starter:
        start_bot_match(starter)
        with watched_page(
            browser, server.url, storage_state=starter.context.storage_state(), **PHONE
        ) as page:
            page.goto(starter.url, wait_until="networkidle")
            return float(page.evaluate(_BYTES_LOADED)) / 1000


def click_times(page: Page, bot: str, clicks: int, pause_ms: int) -> list[float]:
    random = Random(1)
    times: list[float] = []
    while len(times) < clicks:
        start_bot_match(page, bot=bot)
        while len(times) < clicks and not page.locator("[data-result]").count():
            page.wait_for_timeout(pause_ms)
            if elapsed := page.evaluate(_TIMED_CLICK, random.random()):
                times.append(elapsed)
    return times


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--clicks", type=int, default=300, help="for each bot")
    parser.add_argument(
        "--pause-ms", type=int, default=100, help="between a turn's arrival and the next click"
    )
    given = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data) as server,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium()) as browser,
    ):
        print(f"first load: {first_load_kb(browser, server):.1f} KB on the wire")
        for bot in DIFFICULTIES:
            with watched_page(browser, server.url, **PHONE) as page:
                times = click_times(page, bot, given.clicks, given.pause_ms)
            print(f"{bot}: p50 {with_interval(times, 0.5)} ms, p95 {with_interval(times, 0.95)} ms")


if __name__ == "__main__":
    main()
