"""What Redis sends a process that has nothing to do, and its CPU, while three others serve matches."""

import argparse
import socket
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from socketserver import BaseRequestHandler, ThreadingTCPServer
from typing import Self

from benchmarks.harness.server import ROOT, Server
from benchmarks.harness.services import Postgres, Redis
from benchmarks.harness.site import Site
from benchmarks.harness.table import Table, start_bot_match, start_match_between
from benchmarks.harness.visitor import Visitor
from benchmarks.live.usage import usage_of

BUSY_PROCESSES = 3
SECONDS_A_TURN = 1
Duel = tuple[Table, Table]


class RedisRelay(ThreadingTCPServer):
    """Stands between one process and Redis. `received` is all that Redis has sent that process."""

    daemon_threads = True

    def __init__(self, redis: Redis) -> None:
        super().__init__(("127.0.0.1", 0), _Connection)
        self.redis_port, self.received = redis.port, bytearray()
        self.url = f"redis://127.0.0.1:{self.server_address[1]}/0"

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_exception: object) -> None:
        self.shutdown()
        self.server_close()


class _Connection(BaseRequestHandler):
    server: RedisRelay

    def handle(self) -> None:
        with socket.create_connection(("127.0.0.1", self.server.redis_port)) as redis:
            threading.Thread(target=_copy, args=[self.request, redis, bytearray()], daemon=True).start()
            _copy(redis, self.request, self.server.received)


def _copy(source: socket.socket, target: socket.socket, kept: bytearray) -> None:
    with suppress(OSError):
        while data := source.recv(2**16):
            kept.extend(data)
            target.sendall(data)
        target.shutdown(socket.SHUT_WR)


def seat(servers: list[Server], number: int) -> Duel:
    """The two players are on different processes."""
    host, friend = (Visitor(servers[(number + offset) % len(servers)]) for offset in (0, 1))
    path = start_match_between(host, friend)
    return Table(host, path), Table(friend, path)


def play(until: float, duel: Duel) -> int:
    """Returns the number of turns played."""
    (blue, red), turns = duel, 0
    while (started := time.monotonic()) < until and not blue.result:
        for table in duel:
            table.drain()
        blue.send(choice="RETREAT")
        red.play("RETREAT")
        turns += 1
        time.sleep(max(0, min(started + SECONDS_A_TURN, until) - time.monotonic()))
    return turns


def measure(idle: Server, relay: RedisRelay, busy: list[Server], matches: int, seconds: float) -> str:
    assert idle.process
    with ThreadPoolExecutor(matches or 1) as pool:
        duels = list(pool.map(partial(seat, busy), range(matches)))
        relay.received.clear()
        started, cpu_before = time.monotonic(), usage_of([idle.process.pid]).cpu_ms
        playing = pool.map(partial(play, started + seconds), duels)
        time.sleep(seconds)
        turns = sum(playing)
    cpu = (usage_of([idle.process.pid]).cpu_ms - cpu_before) / (time.monotonic() - started)
    messages = relay.received.count(b"\r\nmessage\r\n")
    row = f"{matches:7} {turns:7} {messages:9} {len(relay.received):10} {cpu:11.1f}"
    for blue, red in duels:
        with blue, red:
            blue.send(do="surrender")
            while not red.result:
                red.receive()
    return row


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.idle_process", description=__doc__)
    parser.add_argument("--matches", type=int, nargs="+", default=[0, 10, 40], help="a row for each number")
    parser.add_argument("--seconds", type=float, default=15, help="how long each row is measured")
    parser.add_argument("--source", type=Path, default=ROOT, help="the checkout whose server is measured")
    options = parser.parse_args()
    command = sys.executable, str(options.source.resolve() / "manage.py")
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        database, redis = stack.enter_context(Postgres(durable=False)), stack.enter_context(Redis())
        relay = stack.enter_context(RedisRelay(redis))
        env = {"IBLOL_RATE_LIMIT_SCALE": "100", "DATABASE_URL": database.url}
        urls = [relay.url] + [redis.url] * BUSY_PROCESSES
        idle, *busy = (Server(folder, env=env | {"REDIS_URL": url}, command=command) for url in urls)
        site = Site([idle, *busy], database, redis)
        stack.callback(site.kill, site.servers)
        site.start(site.servers)
        # One match in which nobody moves, so that the idle process is sure to be listening to Redis.
        visitor = Visitor(idle)
        stack.enter_context(Table(visitor, start_bot_match(visitor)))
        time.sleep(2)
        print("     the others     the idle process is sent, and uses")
        print("matches   turns  messages      bytes  CPU ms / s")
        for matches in options.matches:
            print(measure(idle, relay, busy, matches, options.seconds), flush=True)


if __name__ == "__main__":
    main()
