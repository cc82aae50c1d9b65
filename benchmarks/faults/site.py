"""The servers under test, behind what a load balancer would know of them."""

import re
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks.harness.server import Server
from benchmarks.harness.services import Postgres, Redis


class Site:
    def __init__(self, servers: list[Server], redis: Redis | None) -> None:
        self.servers, self.redis = servers, redis
        self.up: set[Server] = set()
        self.logged_errors: Counter[str] = Counter()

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
                server.kill()
                self.up.discard(server)
                self.logged_errors.update(re.findall(r" ERROR (.*)", server.log))

    def _start(self, server: Server) -> None:
        self.up.add(server.start())


@contextmanager
def running_site(folder: Path, *, postgres: bool) -> Iterator[Site]:
    with ExitStack() as stack:
        env, redis = {"IBLOL_RATE_LIMIT_SCALE": "100"}, None
        if postgres:
            database, redis = stack.enter_context(Postgres(durable=True)), stack.enter_context(Redis())
            env |= {"DATABASE_URL": database.url, "REDIS_URL": redis.url}
        site = Site([Server(folder, env=env) for _ in range(2 if postgres else 1)], redis)
        stack.callback(site.kill, site.servers)
        site.start(site.servers)
        yield site
