from itertools import combinations

import numpy as np
from playwright.sync_api import expect

from benchmarks.harness.browser import DESKTOP, watched_page
from benchmarks.harness.playing import choose, start_bot_match

RATE = 22_050
RENDER = """async (rate) => {
  const scripts = document.querySelector("script[src$='settings.js']").src;
  const { SOUNDS, schedule } = await import(new URL("sound/sounds.js", scripts));
  const render = async (...names) => {
    const audio = new OfflineAudioContext(1, rate, rate);
    names.forEach((name, index) => schedule(audio, name, index * 0.13));
    return [...(await audio.startRendering()).getChannelData(0)].join();
  };
  const alone = await Promise.all(Object.keys(SOUNDS).map(async (name) => [name, await render(name)]));
  return { ...Object.fromEntries(alone), together: await render("hit", "hurt", "last_hit") };
}"""
# Logs the pitch that each note starts on.
LISTEN = """
const { setValueAtTime } = AudioParam.prototype;
AudioParam.prototype.setValueAtTime = function (value, time) {
  if (value) sessionStorage.heard = `${sessionStorage.heard ?? ""} ${value}`;
  return setValueAtTime.call(this, value, time);
};
const { resume } = AudioContext.prototype;
AudioContext.prototype.resume = function () {
  return resume.call(this).then(() => (window.isAudible = true));
};
"""
IN_ANOTHER_TAB = "Object.defineProperty(document, 'hidden', { value: true })"
START, COIN = "523 784 1047", "1976 2637"


def hear(page, notes):
    page.wait_for_function("notes => sessionStorage.heard?.includes(notes)", arg=notes)


def farm(page):
    while not page.locator('[data-choice="CS_SAFE"]').count():
        choose(page, "WAIT", "RETREAT")
    choose(page, "CS_SAFE")


def colour(samples):
    """The loudness of each half octave that a phone plays, as a unit vector."""
    power = np.abs(np.fft.rfft(samples)) ** 2
    bands = np.sqrt(np.add.reduceat(power, np.geomspace(250, 8000, 11).astype(int)))
    return bands / np.linalg.norm(bands)


def test_the_sounds_are_audible_short_unclipped_and_distinct(desktop):
    desktop.goto("/")
    sounds = {name: np.array(text.split(","), float) for name, text in desktop.evaluate(RENDER, RATE).items()}

    assert np.abs(sounds.pop("together")).max() < 0.95
    assert set(sounds) >= {"hit", "miss", "last_hit", "kill", "start"}
    for name, samples in sounds.items():
        spectrum = np.fft.rfft(samples)
        spectrum[:300] = 0
        on_a_phone = np.fft.irfft(spectrum).reshape(10, -1)
        assert 20 * np.log10(on_a_phone.std(axis=1).max()) > -30, name
        assert np.abs(samples).max() < 0.9, name
        assert np.abs(samples[int(0.85 * RATE) :]).max() < 0.001, name
    for one, other in combinations(sounds, 2):
        assert colour(sounds[one]) @ colour(sounds[other]) < 0.93, (one, other)


def test_a_match_is_heard_unless_sound_is_off(desktop):
    desktop.add_init_script(LISTEN)
    start_bot_match(desktop, game_format="standard")
    hear(desktop, START)
    farm(desktop)
    hear(desktop, COIN)

    desktop.evaluate("document.documentElement.dataset.sound = 'off'; sessionStorage.clear()")
    farm(desktop)
    assert desktop.evaluate("sessionStorage.heard") is None


def test_a_host_in_another_tab_hears_the_match_begin(browser, server, phone):
    with watched_page(browser, server.url, **DESKTOP) as host:
        host.add_init_script(LISTEN + IN_ANOTHER_TAB)
        host.goto("/")
        host.locator('[data-start="invite"]').click()
        host.locator("[data-ready]").click()
        host.locator("#ready-picks").wait_for()
        host.wait_for_function("() => window.isAudible")
        expect(host.locator("[data-allow-sound]")).to_be_hidden()

        phone.goto(host.url)
        phone.locator("[data-ready]").click()

        host.locator("[data-turn]:not([inert])").wait_for()
        assert host.evaluate("sessionStorage.heard").strip() == START


def test_a_room_that_closes_is_not_heard_as_a_start(phone, desktop):
    phone.goto("/")
    phone.locator('[data-start="invite"]').click()
    phone.locator("#room").wait_for()
    desktop.add_init_script(LISTEN + IN_ANOTHER_TAB)
    desktop.goto(phone.url)
    desktop.locator('[name="champion"][value="zed"]').check()
    desktop.wait_for_function("() => window.isAudible")

    phone.locator("[data-leave]").click()

    expect(desktop.locator("#room")).to_have_count(0)
    assert desktop.evaluate("sessionStorage.heard") is None
