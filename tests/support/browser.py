"""Chromium pages that remember what went wrong in them."""

import os
import shutil
from contextlib import contextmanager

PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")

REPORT_CSP_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
  console.error(`CSP violation: ${event.violatedDirective} blocked ${event.blockedURI}`));
"""


def find_chromium():
    names = [os.environ["IBLOL_CHROMIUM"]] if os.environ.get("IBLOL_CHROMIUM") else CHROMIUM_NAMES
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def watched_page(browser, base_url, **options):
    """A page in a fresh profile. A test that expects an error removes it from `page.problems`."""
    with browser.new_context(**{"base_url": base_url, "locale": "ko-KR", **options}) as context:
        context.add_init_script(REPORT_CSP_VIOLATIONS)
        page = context.new_page()
        page.problems = []

        def note_console_error(message):
            if message.type == "error":
                page.problems.append(f"{message.text} ({message.location['url']})")

        context.on("console", note_console_error)
        context.on("weberror", lambda error: page.problems.append(str(error.error)))
        yield page
    assert not page.problems, f"The browser reported errors: {page.problems}"
