"""The servers under test, behind what a load balancer would know of them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks.harness.server import MANAGE, ROOT, Server
from benchmarks.harness.services import Postgres, Redis


class Site:
    def __init__(self, servers: list[Server], database: Postgres | None, redis: Redis | None) -> None:
        self.servers, self.database, self.redis = servers, database, redis
        self.up: set[Server] = set()
        self._errors_of_the_killed: Counter[str] = Counter()

    def route(self, preferred: Server) -> Server:
        for server in (preferred, *self.servers):
            if server in self.up:
                return server
        raise ConnectionError("No server is up.")

    def start(self, servers: list[Server]) -> None:
        with ThreadPoolExecutor() as pool:
            list(pool.map(self._start, servers))

    def kill(self, servers: list[Server]) -> None:
        for server in servers:
            if server.process:
                self.up.discard(server)
                server.kill()
                self._errors_of_the_killed.update(_errors_in(server))

    def errors_logged(self) -> Counter[str]:
        return self._errors_of_the_killed + Counter(each for server in self.up for each in _errors_in(server))

    def _start(self, server: Server) -> None:
        self.up.add(server.start())


def _errors_in(server: Server) -> list[str]:
    return re.findall(r" ERROR (.*)", server.log)


@contextmanager
def running_site(folder: Path, *, postgres: bool, command: Sequence[str] = MANAGE) -> Iterator[Site]:
    with ExitStack() as stack:
        env, database, redis = {"IBLOL_RATE_LIMIT_SCALE": "100", "PYTHONPATH": str(ROOT)}, None, None
        if postgres:
            database, redis = stack.enter_context(Postgres(durable=True)), stack.enter_context(Redis())
            env |= {"DATABASE_URL": database.url, "REDIS_URL": redis.url}
        site = Site(
            [Server(folder, env=env, command=command) for _ in range(2 if postgres else 1)], database, redis
        )
        stack.callback(site.kill, site.servers)
        site.start(site.servers)
        yield site
