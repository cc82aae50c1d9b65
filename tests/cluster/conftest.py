from contextlib import ExitStack

import psycopg
import pytest

from benchmarks.harness.services import find_postgres, find_redis
from benchmarks.harness.site import running_site
from benchmarks.harness.table import Table, start_match_between
from benchmarks.harness.visitor import Visitor


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """Two processes, with a PostgreSQL and a Redis of their own, which tests may disturb."""
    if not (find_postgres() and find_redis()):
        pytest.skip("no cluster: install PostgreSQL and redis-server")
    with running_site(tmp_path_factory.mktemp("cluster"), postgres=True) as running:
        yield running


@pytest.fixture
def database(site):
    with psycopg.connect(site.servers[0].env["DATABASE_URL"], autocommit=True) as connection:
        yield connection


class Duel:
    """Blue plays on the first process, and red on the second."""

    def __init__(self, site, stack):
        self.stack = stack
        self.host, self.friend = map(Visitor, site.servers)
        self.path = start_match_between(self.host, self.friend)
        self.code = self.path.split("/")[2]
        self.blue, self.red = self.sit(self.host), self.sit(self.friend)

    def sit(self, visitor):
        return self.stack.enter_context(Table(visitor, self.path))

    def play_turn(self, *watching):
        turn = self.blue.turn
        for table in (self.blue, self.red):
            table.send(choice="RETREAT")
        for table in (self.blue, self.red, *watching):
            table.until(lambda table=table: table.turn == turn + 1)


@pytest.fixture
def start_duel(site):
    with ExitStack() as stack:
        yield lambda: Duel(site, stack)


@pytest.fixture
def duel(start_duel):
    return start_duel()
