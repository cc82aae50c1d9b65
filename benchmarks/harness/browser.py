"""Chromium pages that remember what went wrong in them."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, ConsoleMessage, Page

PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}
DESKTOP: dict[str, Any] = {"viewport": {"width": 1280, "height": 800}}
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")

REPORT_CSP_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
  console.error(`CSP violation: ${event.violatedDirective} blocked ${event.blockedURI}`));
"""


def find_chromium(*, whole: bool = False) -> str | None:
    """The headless shell has the same engine and starts on half the CPU, but cannot install a site."""
    usual = CHROMIUM_NAMES if whole else ("chromium-headless-shell", *CHROMIUM_NAMES)
    names = [os.environ["IBLOL_CHROMIUM"]] if os.environ.get("IBLOL_CHROMIUM") else usual
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def watched_page(browser: Browser, base_url: str, **options: Any) -> Iterator[Page]:
    """A page in a fresh profile. A test that expects an error removes it from `page.problems`."""
    options.setdefault("locale", "ko-KR")
    with browser.new_context(base_url=base_url, **options) as context:
        context.add_init_script(REPORT_CSP_VIOLATIONS)
        page = context.new_page()
        problems: list[str] = []
        page.problems = problems  # type: ignore[attr-defined]

        def note_console_error(message: ConsoleMessage) -> None:
            if message.type == "error":
                problems.append(f"{message.text} ({message.location['url']})")

        context.on("console", note_console_error)
        context.on("weberror", lambda error: problems.append(str(error.error)))
        yield page
    assert not problems, f"The browser reported errors: {problems}"


def forget_socket_errors(page: Page) -> None:
    """For a test that cut the connection on purpose: the browser's report, htmx's, and the page's probes."""
    problems = page.problems  # type: ignore[attr-defined]
    reports, probes = ("WebSocket connection", "[object Event]"), ("/healthz)", "/js/socket.js)")
    problems[:] = [each for each in problems if not each.startswith(reports) and not each.endswith(probes)]
