import json
import sys
import time

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from benchmarks.harness.server import ROOT, Server
from benchmarks.harness.visitor import Visitor

LIMIT = 64 * 1024


@pytest.fixture(scope="module")
def visitor(tmp_path_factory):
    command = [sys.executable, "-m", "tests.site.echo_site"]
    with Server(tmp_path_factory.mktemp("echo"), command=command, env={"PYTHONPATH": str(ROOT)}) as server:
        visitor = Visitor(server)
        visitor.sign_up("리신")
        yield visitor


def ask(socket, message="?"):
    socket.send(message)
    return json.loads(socket.recv(timeout=30))


def test_a_socket_knows_its_player(visitor):
    with visitor.socket("/echo/") as socket:
        assert ask(socket)["user"] == "리신"


def test_consumers_keep_their_database_connection_across_http_requests(visitor):
    with visitor.socket("/echo/") as socket:
        ask(socket)
        visitor.get("/account/")

        assert ask(socket)["reused"]


def test_a_slow_reader_gets_everything_in_order(visitor):
    with visitor.socket("/echo/") as socket:
        socket.send("flood")
        time.sleep(0.5)  # 20 MB overflow the system's buffers meanwhile.

        assert all(socket.recv(timeout=30) == f"{number:05}" * 20_000 for number in range(200))


def test_a_page_on_another_port_cannot_open_a_socket(visitor):
    with pytest.raises(InvalidStatus, match="403"):
        visitor.socket("/echo/", origin="http://127.0.0.1:1")


def test_a_message_over_the_limit_closes_the_socket(visitor):
    with visitor.socket("/echo/") as socket:
        assert ask(socket, "x" * LIMIT)["length"] == LIMIT
        with pytest.raises(ConnectionClosed):
            ask(socket, "x" * (LIMIT + 1))
