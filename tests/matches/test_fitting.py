"""The match screen at the viewports that a phone's browser really leaves."""

import re
from itertools import cycle

import pytest
from playwright.sync_api import expect

import engine
from benchmarks.harness.browser import PHONE, watched_page
from benchmarks.harness.playing import choose, start_bot_match
from tests.matches.fitting import VIEWPORTS, faults

CHAMPIONS = list(engine.shipped_patch().champions)
# Close in, which offers the most, and then use what gives buffs and second casts.
LINE = (["PRESS"], ["R1_CAST", "ALL_IN+W1_CAST", "ALL_IN+Q_CAST", "ALL_IN"])
PLACES = """() => ["#lane", ".story", "#groups"]
  .map((part) => JSON.stringify(document.querySelector(part).getBoundingClientRect())).join()"""
BUFFS_ON_THE_LANE = """() => [...document.querySelectorAll(".side .buff")]
  .filter((buff) => buff.getBoundingClientRect().bottom > lane.getBoundingClientRect().top).length"""


@pytest.mark.parametrize("locale", ["ko-KR", "en-US"])
def test_every_champion_fits_every_viewport(browser, server, locale):
    found, sizes = [], cycle([VIEWPORTS, VIEWPORTS[::-1]])
    options = PHONE | {"device_scale_factor": 1, "reduced_motion": "reduce", "locale": locale}
    with watched_page(browser, server.url, **options) as page:
        places = {}
        for champion, foe in zip(CHAMPIONS, reversed(CHAMPIONS), strict=True):
            start_bot_match(page, game_format="brawl", champion=champion, bot_champion=foe)
            for wanted in LINE:
                choose(page, *wanted)
                if page.locator("[data-result]").count():
                    break
                for viewport in next(sizes):
                    page.set_viewport_size(viewport)
                    found += (f"{champion}, {each}" for each in faults(page))
                    here = page.evaluate(PLACES)
                    assert places.setdefault(viewport["width"], here) == here, "the screen jumped"
                    assert not page.evaluate(BUFFS_ON_THE_LANE)

        page.evaluate("document.documentElement.style.fontSize = '130%'")
        for viewport in VIEWPORTS:
            page.set_viewport_size(viewport)
            # A panel may then scroll, but a button still holds its words.
            found += (each for each in faults(page) if re.search("the page scrolls|clipped: choice", each))
        page.evaluate("document.documentElement.style.fontSize = ''")

        page.locator("[data-surrender]").evaluate("button => button.click()")
        expect(page.locator("[data-result]")).to_be_visible()
        for viewport in VIEWPORTS:
            page.set_viewport_size(viewport)
            found += faults(page, every_choice=False)

    assert not found, "\n".join(found)
