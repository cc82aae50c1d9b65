"""In Chromium: the match page's first load, and the time from a click to its preview or the next turn."""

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
  const previews = (window.previews ??= []);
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
  if (button.type === "button") {
    const selected = performance.now();
    button.click();
    await changed(() => document.querySelector(`[data-preview="${button.dataset.choice}"]:not([hidden])`));
    previews.push(performance.now() - selected);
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


def click_times(page: Page, bot: str, clicks: int, pause_ms: int) -> tuple[list[float], list[float]]:
    """To the next turn, and to the preview."""
    random = Random(1)
    times: list[float] = []
    previews: list[float] = []
    while len(times) < clicks:
        start_bot_match(page, bot=bot)
        while len(times) < clicks and not page.locator("[data-result]").count():
            page.wait_for_timeout(pause_ms)
            if elapsed := page.evaluate(_TIMED_CLICK, random.random()):
                times.append(elapsed)
        previews += page.evaluate("window.previews")
    return times, previews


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
                turns, previews = click_times(page, bot, given.clicks, given.pause_ms)
            for name, times in ((bot, turns), (f"{bot}, preview", previews)):
                print(f"{name}: p50 {with_interval(times, 0.5)} ms, p95 {with_interval(times, 0.95)} ms")


if __name__ == "__main__":
    main()
