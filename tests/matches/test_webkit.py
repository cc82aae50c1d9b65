"""Safari's engine, which every browser on an iPhone uses."""

import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks.harness.playing import COMMIT

pytestmark = [pytest.mark.browser, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]

WATCH = """
window.problems = [];
addEventListener("error", ({ message }) => problems.push(message));
addEventListener("unhandledrejection", ({ reason }) => problems.push(`${reason}`));
addEventListener("securitypolicyviolation", ({ violatedDirective }) => problems.push(violatedDirective));
"""
# Controls that are off the screen, have collapsed, or cut their text.
MISFITS = """
return [...document.querySelectorAll("[data-group], [data-choice], [data-confirm], [data-rematch]")]
  .filter((control) => {
    const { left, top, right, bottom, width, height } = control.getBoundingClientRect();
    const isInside = left >= 0 && top >= 0 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
    const isCut = control.scrollWidth > width + 1 || control.scrollHeight > height + 1;
    return control.getClientRects().length && (!isInside || isCut || Math.min(width, height) < 24);
  })
  .map((control) => control.textContent.trim());
"""
COLOURS_ON_LANE = """
const lane = document.getElementById("lane");
const { data } = lane.getContext("2d").getImageData(0, 0, lane.width, lane.height);
return new Set(new Uint32Array(data.buffer)).size;
"""
# A turn that plays itself offers nothing.
FIGHT = f"""
const turn = document.querySelector("[data-offered]");
if (turn?.dataset.offered) ({COMMIT})(document, ["R_CAST", "Q2_CAST", "ALL_IN+E1_CAST", "ALL_IN", "PRESS"]);
"""


@pytest.fixture
def webkit(tmp_path):
    driver, xvfb = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
    if not (driver and xvfb):
        pytest.skip("no WebKit: install Debian's webkit2gtk-driver and xvfb")
    with ExitStack() as stack:
        command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x900x24"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        display = f":{screen.stdout.readline().strip()}"
        env = os.environ | {"DISPLAY": display, "HOME": str(tmp_path), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        yield stack.enter_context(WebKitGTK(WebKitGTKOptions(), WebKitGTKService(driver, env=env)))


def test_a_whole_match_is_played_in_webkit(webkit, server):
    def find(selector):
        wait = WebDriverWait(webkit, 30, poll_frequency=0.05)
        return wait.until(lambda _: webkit.find_element(By.CSS_SELECTOR, selector), selector)

    webkit.set_window_size(390, 720)
    webkit.get(server.url)
    find('[data-start="bot"]').click()
    find("[data-ready]").click()
    find('[data-turn="1"]:not([inert])')
    webkit.execute_script(WATCH)

    for group in webkit.find_elements(By.CSS_SELECTOR, "[data-group]:not([hidden])"):
        webkit.execute_script("arguments[0].click()", group)
        assert webkit.execute_script(MISFITS) == []
    webkit.execute_script("""document.querySelector('[data-choice="MV_DODGE"]').click()""")
    assert find('[data-preview="MV_DODGE"]:not([hidden])').is_displayed()

    while "over" not in (match := find("[data-turn]")).get_attribute("class").split():
        turn = match.get_attribute("data-turn")
        assert webkit.execute_script(MISFITS) == []
        webkit.execute_script(FIGHT)
        find(f'[data-turn]:is(.over, :not([data-turn="{turn}"]))')

    assert find("[data-result]").get_attribute("data-result") in {"win", "loss", "draw"}
    assert webkit.execute_script(MISFITS) == []
    assert webkit.execute_script(COLOURS_ON_LANE) > 500
    assert webkit.execute_script("return problems") == []
