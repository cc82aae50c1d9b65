import re
import socket
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse

import pytest
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport
from websockets.exceptions import InvalidStatus

from benchmarks.harness.server import MANAGE, PATIENCE_SECONDS
from benchmarks.harness.table import Table, start_bot_match
from benchmarks.harness.visitor import Visitor
from config.server.connection import MAX_BODY_BYTES, MAX_STAFF_BODY_BYTES, Connection
from tests.site.test_hosting import ask, eventually, run_sql

IMPORT = "/admin/balance/spreadsheets/"


@pytest.fixture(scope="module")
def site(new_server):
    with new_server() as running:
        yield running


@pytest.fixture(scope="module")
def visitors(site):
    found = {name: Visitor(site) for name in ("stranger", "forger", "player", "staff")}
    found["forger"].resume("a" * 32)
    found["player"].sign_up("리신")
    found["staff"].sign_up("가렌")
    run_sql(site, "UPDATE accounts_user SET is_staff = 1, is_superuser = 1 WHERE username = '가렌'")
    return found


def connect(site):
    return socket.create_connection((site.host, site.port), PATIENCE_SECONDS)


def post(visitor, path, body, **headers):
    """A list is sent in chunks."""
    headers |= {"Cookie": visitor.cookie_header, "X-CSRFToken": visitor.cookies.get("csrftoken", "")}
    headers["Content-Type"] = "multipart/form-data; boundary=edge"
    with closing(HTTPConnection(visitor.server.host, visitor.server.port, PATIENCE_SECONDS)) as connection:
        connection.request("POST", path, body, headers)
        reply = connection.getresponse()
        return reply.status, reply.read().decode()


@pytest.mark.parametrize(
    ("who", "limit"),
    [*((who, MAX_BODY_BYTES) for who in ("stranger", "forger", "player")), ("staff", MAX_STAFF_BODY_BYTES)],
)
def test_a_body_past_its_senders_limit_is_refused_before_it_ends(site, visitors, who, limit):
    start = f"POST {IMPORT} HTTP/1.1\r\nHost: localhost\r\nCookie: {visitors[who].cookie_header}\r\n"
    declared = f"{start}Content-Length: {limit + 1}\r\n\r\n".encode()
    chunked = f"{start}Transfer-Encoding: chunked\r\n\r\n{2 * limit:x}\r\n".encode() + bytes(limit)

    for request in (declared, chunked):
        with connect(site) as connection, closing(HTTPResponse(connection)) as reply:
            connection.sendall(request)
            reply.begin()
            assert reply.status == 413
    assert post(visitors[who], "/healthz", bytes(limit))[0] != 413


def test_a_client_that_sends_everything_first_still_reads_why(visitors):
    status, page = post(visitors["stranger"], "/", bytes(20_000_000), **{"Accept-Language": "en"})

    assert status == 413
    assert "The limit is 64 KB, or 20 MB for staff" in page


@pytest.mark.parametrize("chunked", [False, True])
def test_staff_upload_a_large_workbook(visitors, chunked):
    workbook = visitors["staff"].get(f"{IMPORT}export/balance.xlsx").body
    parts = [
        b'--edge\r\nContent-Disposition: form-data; name="padding"\r\n\r\n' + b"x" * 10 * MAX_BODY_BYTES,
        b'\r\n--edge\r\nContent-Disposition: form-data; name="files"; filename="balance.xlsx"\r\n\r\n',
        workbook + b"\r\n--edge--\r\n",
    ]

    status, _page = post(visitors["staff"], IMPORT, parts if chunked else b"".join(parts))

    assert status == 200


def test_a_request_that_drips_is_ended():
    clock, transport, connection = Clock(), StringTransport(), Connection()
    connection.callLater, connection.timeOut, transport.fileno = clock.callLater, 60, lambda: 3
    connection.makeConnection(transport)
    clock.advance(50)  # Idle time does not count against the request.

    for letter in b"POST /":
        assert not transport.disconnecting
        connection.dataReceived(bytes([letter]))
        clock.advance(11)

    assert transport.disconnecting


@pytest.mark.parametrize("passed_on", [{}, {"Upgrade": "websocket", "Connection": "close"}])
def test_the_log_blames_a_proxy_that_drops_the_upgrade_once(site, passed_on):
    status, _headers, text = ask(site, "/ws/lobby/", Sec_WebSocket_Key="a" * 22 + "==", **passed_on)

    assert (status, "Upgrade and Connection headers" in text) == (400, True)
    assert site.log.count("Upgrade and Connection headers") == 1


def test_the_log_blames_a_proxy_that_changes_the_host(site):
    with pytest.raises(InvalidStatus):
        Visitor(site).socket("/ws/lobby/", origin="https://duel.example.com")

    assert re.search("'https://duel.example.com' to the host '127.0.0.1.*Host header", site.log)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_at_the_open_files_limit_the_log_says_so_and_a_match_goes_on(start_server):
    limited = ["sh", "-c", 'ulimit -Sn 100; ulimit -Hn 200; exec "$@"', "sh", *MANAGE]
    server = start_server(command=limited)
    visitor = Visitor(server)

    with Table(visitor, start_bot_match(visitor, "hard")) as table, ExitStack() as crowd:
        for _ in range(200):
            crowd.enter_context(connect(server))
        eventually(lambda: "limit of 200 open files" in server.log)
        table.play("RETREAT")
        assert table.turn == 2

    eventually(lambda: is_served(server))
    assert server.log.count("open files") == 1


def is_served(server):
    try:
        return ask(server, "/")[0] == 200
    except ConnectionError:
        return False
