import json

from axe_playwright_python.sync_playwright import Axe

from benchmarks.harness.browser import PHONE, watched_page
from benchmarks.harness.visitor import Visitor
from tests.lobby.steps import path_of
from tests.site import tour

STOCK = """
import json
from accounts.models import User
from benchmarks import archive
from benchmarks.pages.stock import session_of
member = User.objects.get(username=archive.build(50).heavy)
print(json.dumps({
    "finished": archive.long_match(member, 12).get_absolute_url(),
    "running": archive.long_match(member, 3, finished=False).get_absolute_url(),
    "member": session_of(member.username),
    "admin": session_of("운영자", is_admin=True),
}))
"""
# Preloading copies style sheets inline, which the CSP forbids, and no rule of these levels needs it here.
FIND_VIOLATIONS = """async () => {
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"];
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
  const found = violations.flatMap((rule) => rule.nodes.map((node) => `${rule.help}: ${node.html}`));
  return document.documentElement.scrollWidth > screen.width ? [...found, "Wider than the screen"] : found;
}"""


def test_every_screen_meets_wcag_aa_and_fits_a_phone(browser, start_server):
    server = start_server()
    stocking = server.manage("shell", "--no-imports", "-c", STOCK)
    assert stocking.returncode == 0, stocking.stderr
    stock = json.loads(stocking.stdout)
    stock["room"] = path_of(Visitor(server).post("/play/invite/", {"listed": ""}))
    violations = []

    with watched_page(browser, server.url, **PHONE | {"device_scale_factor": 1}) as page:
        page.add_init_script(Axe().axe_script)
        for walk in (tour.as_a_stranger, tour.as_a_guest, tour.as_a_member, tour.as_an_admin):
            for screen in walk(page, stock):
                violations += (f"{screen}: {each}" for each in page.evaluate(FIND_VIOLATIONS))

        assert not violations, "\n".join(violations)
