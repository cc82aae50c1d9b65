"""Throwaway PostgreSQL and Redis servers on loopback.

`python -m benchmarks.harness.services COMMAND…` runs a command with both, named where the tests look.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Self

import psycopg
import redis

from benchmarks.harness.server import PATIENCE_SECONDS


def find_postgres() -> Path | None:
    """The folder of its programs, which Debian keeps off the PATH."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    installed = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max((each.parent for each in installed), key=lambda each: float(each.parent.name), default=None)


def find_redis() -> str | None:
    return shutil.which("redis-server")


class Service:
    """Keeps its port and folder from one start to the next."""

    stop_signal = signal.SIGKILL

    def __init__(self) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port: int = probe.getsockname()[1]
        self.folder = Path(tempfile.mkdtemp(prefix="iblol-service-"))
        self.process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_exception: object) -> None:
        self.kill()
        shutil.rmtree(self.folder)

    def start(self) -> None:
        log_path = self.folder / "log"
        with log_path.open("wb") as log:
            self.process = self._launch(cwd=self.folder, stdout=log, stderr=subprocess.STDOUT)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{type(self).__name__} did not start:\n{log_path.read_text()}")
            time.sleep(0.05)

    def kill(self) -> None:
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait()
            self.process = None

    def _launch(self, **options: Any) -> "subprocess.Popen[bytes]":
        raise NotImplementedError

    def _answers(self) -> bool:
        raise NotImplementedError


class Postgres(Service):
    # As abrupt as a crash, but it takes its children along.
    stop_signal = signal.SIGQUIT

    def __init__(self, *, durable: bool) -> None:
        super().__init__()
        self.durable = durable
        self.url = f"postgres://iblol@127.0.0.1:{self.port}/postgres"

    def _launch(self, **options: Any) -> "subprocess.Popen[bytes]":
        if not (programs := find_postgres()):
            raise RuntimeError("PostgreSQL is not installed.")
        if os.geteuid() == 0:  # It refuses to run as root.
            shutil.chown(self.folder, "postgres")
            options |= {"user": "postgres", "group": "postgres", "extra_groups": []}
        if not (self.folder / "data").exists():
            layout = ["-U", "iblol", "-A", "trust", "-E", "UTF8", "--locale", "C.UTF-8", "--no-sync"]
            subprocess.run([programs / "initdb", "-D", "data", *layout], check=True, **options)
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        fsync = f"--fsync={'on' if self.durable else 'off'}"
        return subprocess.Popen([programs / "postgres", "-D", "data", *address, fsync], **options)

    def _answers(self) -> bool:
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Service):
    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}/0"

    def _launch(self, **options: Any) -> "subprocess.Popen[bytes]":
        if not (program := find_redis()):
            raise RuntimeError("Redis is not installed.")
        address = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return subprocess.Popen([program, *address, "--save", ""], **options)

    def _answers(self) -> bool:
        try:
            with redis.Redis.from_url(self.url) as client:
                return bool(client.ping())
        except redis.ConnectionError:
            return False


def main() -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Postgres(durable=False) as database, Redis() as layer:
        addresses = {"IBLOL_TEST_DATABASE_URL": database.url, "IBLOL_TEST_REDIS_URL": layer.url}
        return subprocess.call(sys.argv[1:], env=os.environ | addresses)


if __name__ == "__main__":
    sys.exit(main())
