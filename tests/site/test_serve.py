import gzip
import re
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psycopg
import pytest
import redis
from websockets.exceptions import InvalidStatus

from benchmarks.harness.server import Server
from benchmarks.harness.visitor import Visitor


def test_pages_and_static_files_are_compressed_and_static_files_cached_for_a_year(server):
    visitor, compressed = Visitor(server), {"Accept-Encoding": "gzip"}
    page = gzip.decompress(visitor.get("/account/sign-in/", compressed).body).decode()

    stylesheet = visitor.get(re.search(r"/static/\w+/css/base.css", page)[0], compressed)

    assert b".button" in gzip.decompress(stylesheet.body)
    assert "max-age=31536000" in stylesheet.headers["Cache-Control"]


def test_a_busy_port_is_explained(server):
    result = server.manage("serve", "--port", str(server.port))

    assert result.returncode == 1
    assert (
        result.stderr == f"CommandError: Port {server.port} is already in use. Choose another with --port.\n"
    )


def test_an_impossible_port_is_explained(server):
    assert "between 0 and 65535" in server.manage("serve", "--port", "70000").stderr


def test_a_socket_to_an_unknown_path_is_refused_quietly(server):
    with pytest.raises(InvalidStatus, match="403"):
        Visitor(server).socket("/no/such/socket/")

    assert "No route found" not in server.log


def test_a_killed_server_comes_back_with_its_sessions_and_static_files(start_server):
    server = start_server()
    visitor = Visitor(server)
    visitor.sign_up("리신")
    (stylesheet,) = server.data_dir.glob("static/*/css/base.css")
    collected = stylesheet.stat().st_mtime_ns

    server.kill()
    server.start()

    assert "<h1>리신</h1>" in visitor.get("/account/").text
    assert stylesheet.stat().st_mtime_ns == collected


def test_a_crash_is_logged_but_not_shown(start_server):
    server = start_server()
    with closing(sqlite3.connect(server.data_dir / "db.sqlite3")) as database:
        database.execute("ALTER TABLE accounts_user RENAME TO misplaced")

    reply = Visitor(server).sign_up("리신")

    assert reply.status == 500
    assert "no such table" not in reply.text
    assert "no such table" in server.log


def test_a_friend_signs_up_over_plain_http_at_the_given_host(start_server):
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("this system has no second loopback address")
    visitor = Visitor(start_server(host="127.0.0.2"))

    visitor.sign_up("친구")

    assert "<h1>친구</h1>" in visitor.get("/account/").text
    assert visitor.get("/", {"Host": "example.com"}).status == 400


def test_a_mail_server_turns_password_reset_on(start_server):
    server = start_server(env={"EMAIL_URL": "consolemail://"})
    Visitor(server).sign_up("리신", email="lee@example.com")

    Visitor(server).post("/account/password/reset/", {"email": "lee@example.com"})

    assert f"{server.url}/account/password/reset/" in server.log


def test_two_processes_start_together_and_serve_one_site(tmp_path, postgres_url, redis_url):
    env = {"DATABASE_URL": postgres_url, "REDIS_URL": redis_url}
    first, second = servers = [Server(tmp_path, env=env) for _ in range(2)]
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        for server in servers:
            stack.callback(server.stop)
        list(pool.map(Server.start, servers))
        visitor = Visitor(first)
        visitor.sign_up("리신")

        visitor.server = second

        assert "<h1>리신</h1>" in visitor.get("/account/").text
        assert redis.from_url(redis_url).keys("*signup*")


def test_requests_share_a_few_connections_and_outlive_them(start_server, postgres_url):
    visitor = Visitor(start_server(env={"DATABASE_URL": postgres_url}))
    visitor.sign_up("리신")

    with psycopg.connect(postgres_url, autocommit=True) as database:
        for _ in range(30):
            visitor.get("/account/")
        count = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
        (connections,) = database.execute(count).fetchone()

        database.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )

    # Ours, those of the threads for pages and passwords, and the sockets'.
    assert connections <= 10
    assert {visitor.get("/account/").status for _ in range(8)} == {200}


def test_pages_are_served_while_forms_wait_for_the_database(start_server):
    server = start_server()
    hosts = [Visitor(server) for _ in range(8)]
    for host in hosts:
        host.get("/account/sign-in/")

    with (
        ThreadPoolExecutor(len(hosts)) as pool,
        closing(sqlite3.connect(server.data_dir / "db.sqlite3")) as writer,
    ):
        writer.execute("BEGIN IMMEDIATE")
        rooms = [pool.submit(host.post, "/play/invite/") for host in hosts]
        assert {Visitor(server).get("/champions/").status for _ in range(10)} == {200}
        assert not any(room.done() for room in rooms)
        writer.rollback()

        assert {room.result().status for room in rooms} == {200}
