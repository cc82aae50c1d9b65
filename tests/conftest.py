import asyncio
import gc
import os
import shutil
import time
import uuid
from contextlib import ExitStack
from urllib.parse import urlsplit

import psycopg
import pytest
import time_machine
from django.core.cache import cache
from django.core.files import locks
from django.db.backends.signals import connection_created
from django.utils import translation
from playwright.sync_api import expect, sync_playwright
from xdist.scheduler import LoadFileScheduling

from benchmarks.harness.browser import DESKTOP, PHONE, find_chromium, watched_page
from benchmarks.harness.server import Server
from matches.runtime import db_clock
from tests.dates import NOON_IN_KOREA

# A wait ends as soon as its condition holds, so patience costs nothing, and a busy machine fails no test.
expect.set_options(timeout=20_000)

DATABASE_FIXTURES = {"db", "transactional_db"}


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="fail the run if any test is skipped")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = set(getattr(item, "fixturenames", ()))
        if item.get_closest_marker("django_db") or fixtures & DATABASE_FIXTURES:
            item.add_marker("database")
        if "browser" in fixtures:
            item.add_marker("browser")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_finish(session):
    """Files that wait for servers go first, so that no worker is left alone with one at the end."""
    slow = {item.path for item in session.items if {"server", "start_server"} & set(item.fixturenames)}
    session.items.sort(key=lambda item: item.path not in slow)


def pytest_configure():
    gc.set_threshold(50_000)  # At the default of 700, collecting garbage takes a twentieth of the tests' CPU.


def pytest_xdist_auto_num_workers():
    """One more than the cores, because a test often waits for a clock."""
    return os.cpu_count() + 1


class _ClusterTogether(LoadFileScheduling):
    """A worker starts the cluster anew whenever it comes back to those tests, so one gets them all."""

    def _split_scope(self, nodeid):
        return "tests/cluster" if nodeid.startswith("tests/cluster/") else super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return _ClusterTogether(config, log) if config.getvalue("dist") == "loadfile" else None


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--fail-on-skip") and reporter.stats.get("skipped"):
        reporter.write_line("\nFailing, because tests were skipped.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def _forget_rate_limits_and_language():
    yield
    cache.clear()
    translation.deactivate()


@pytest.fixture
def frozen_time(monkeypatch):
    """Stops this process's clock at noon in Korea, until `move_to` or `shift`.

    PostgreSQL's clock runs on, so meanwhile the site does not set its own by it.
    """
    monkeypatch.setattr(db_clock, "seconds", time.time)
    connection_created.disconnect(db_clock.synchronise)
    with time_machine.travel(NOON_IN_KOREA, tick=False) as traveller:
        yield traveller
    connection_created.connect(db_clock.synchronise)


@pytest.fixture(scope="session")
def new_data_dir(tmp_path_factory):
    """As a first start leaves it. The first of xdist's workers to ask makes it for all."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "new"
    with folder.with_suffix(".lock").open("wb") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not folder.exists():
            with Server(own / "first") as first:
                pass
            first.data_dir.rename(folder)
    return folder


@pytest.fixture(scope="session")
def new_server(tmp_path_factory, new_data_dir):
    """Makes a server, not yet started. Copying what a first start leaves saves it three seconds."""

    def make(data_dir=None, **options):
        server = Server(data_dir or tmp_path_factory.mktemp("server"), **options)
        if not any(server.data_dir.iterdir()):
            shutil.copytree(new_data_dir / "static", server.data_dir / "static")
            for file in () if "DATABASE_URL" in server.env else new_data_dir.glob("db.sqlite3*"):
                shutil.copy(file, server.data_dir)
        return server

    return make


@pytest.fixture(scope="session")
def server(new_server):
    """One server for all tests that neither stop nor configure it. It has its own database."""
    with new_server(env={"IBLOL_RATE_LIMIT_SCALE": "100"}) as running:
        yield running


@pytest.fixture
def start_server(tmp_path, new_server):
    """Starts servers of the test's own, by default all on one data folder, and stops them afterwards.

    A folder that the test names is left as it is.
    """

    def start(data_dir=None, **options):
        server = Server(data_dir, **options) if data_dir else new_server(tmp_path / "data", **options)
        return stack.enter_context(server)

    with ExitStack() as stack:
        yield start


@pytest.fixture(scope="session")
def shared_browser():
    """The browser, and Playwright's event loop.

    While that loop counts as running, Django refuses database calls. So it does only within `browser`.
    """
    if not (chromium := find_chromium()):
        pytest.skip("no browser: install Chromium, or give its path in IBLOL_CHROMIUM")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as launched:
        loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        yield launched, loop
        asyncio._set_running_loop(loop)


@pytest.fixture
def browser(shared_browser):
    launched, loop = shared_browser
    asyncio._set_running_loop(loop)
    yield launched
    try:
        for context in launched.contexts:
            context.close()
    finally:
        asyncio._set_running_loop(None)


@pytest.fixture
def phone(browser, server):
    with watched_page(browser, server.url, **PHONE) as page:
        yield page


@pytest.fixture
def desktop(browser, server):
    with watched_page(browser, server.url, **DESKTOP) as page:
        yield page


@pytest.fixture
def postgres_url():
    """An empty database, for a server's DATABASE_URL."""
    if not (url := os.environ.get("IBLOL_TEST_DATABASE_URL")):
        pytest.skip("no PostgreSQL server: give its address in IBLOL_TEST_DATABASE_URL")
    name = f"iblol_test_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield urlsplit(url)._replace(path=f"/{name}").geturl()
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def redis_url():
    if not (url := os.environ.get("IBLOL_TEST_REDIS_URL")):
        pytest.skip("no Redis server: give its address in IBLOL_TEST_REDIS_URL")
    return url
