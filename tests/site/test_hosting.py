import json
import logging
import re
import socket
import sqlite3
import time
from contextlib import closing
from http.client import HTTPConnection

import pytest
from prometheus_client.parser import text_string_to_metric_families

from accounts.models import User
from benchmarks.harness.server import PATIENCE_SECONDS
from benchmarks.harness.table import Table, start_bot_match
from benchmarks.harness.visitor import Visitor
from config.server.logs import Formatter
from matches.runtime import logs

HTTPS = {"IBLOL_HTTPS": "1", "IBLOL_HSTS_SUBDOMAINS": "1", "ALLOWED_HOSTS": "duel.example.com"}


def ask(server, path, **headers):
    with closing(HTTPConnection(server.host, server.port, timeout=PATIENCE_SECONDS)) as connection:
        connection.request("GET", path, headers={name.replace("_", "-"): headers[name] for name in headers})
        reply = connection.getresponse()
        return reply.status, reply.headers, reply.read().decode()


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def health(server):
    status, _headers, text = ask(server, "/healthz", Host="balancer.invalid")
    return status, json.loads(text)


def run_sql(server, script):
    with closing(sqlite3.connect(server.data_dir / "db.sqlite3", timeout=PATIENCE_SECONDS)) as database:
        database.executescript(script)


@pytest.fixture(scope="module")
def watched(new_server):
    env = {"IBLOL_LOG_LEVEL": "INFO", "IBLOL_METRICS_TOKEN": "sesame"}
    with new_server(env=env) as running:
        yield running


def test_behind_tls_the_checks_are_clean_and_only_probes_may_use_http(start_server):
    server = start_server(env=HTTPS)
    assert "no issues (0 silenced)" in server.manage("check", "--deploy").stdout
    eventually(lambda: health(server) == (200, {"database": "ok", "pulse": "ok", "redis": "unused"}))
    assert ask(server, "/", Host="duel.example.com")[1]["Location"] == "https://duel.example.com/"
    assert "max-age=31536000" in ask(server, "/", X_Forwarded_Proto="https")[1]["Strict-Transport-Security"]
    assert ask(server, "/metrics", Authorization="Bearer ")[0] == 403


def test_the_health_check_names_what_has_failed(watched):
    run_sql(watched, "ALTER TABLE matches_heartbeat RENAME TO away")
    eventually(lambda: health(watched) == (503, {"database": "down", "pulse": "unknown", "redis": "unused"}))
    run_sql(
        watched,
        """BEGIN; ALTER TABLE away RENAME TO matches_heartbeat; DELETE FROM matches_heartbeat;
        CREATE TRIGGER stop BEFORE INSERT ON matches_heartbeat BEGIN SELECT RAISE(ABORT, 'no'); END; END""",
    )
    eventually(lambda: health(watched) == (503, {"database": "ok", "pulse": "stopped", "redis": "unused"}))
    run_sql(watched, "DROP TRIGGER stop")
    eventually(lambda: health(watched)[0] == 200)


def test_redis_being_down_is_reported_but_is_not_fatal(start_server):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        server = start_server(env={"REDIS_URL": f"redis://127.0.0.1:{deaf.getsockname()[1]}/0"})
        eventually(lambda: health(server) == (200, {"database": "ok", "pulse": "ok", "redis": "down"}))


def test_metrics_count_a_live_match_and_logs_follow_it_by_its_code(watched):
    visitor = Visitor(watched)
    path = start_bot_match(visitor, "hard")
    with Table(visitor, path) as table:
        table.play("RETREAT")
        table.drain()
        text = ask(watched, "/metrics", Authorization="Bearer sesame")[2]
        table.send(do="surrender")
        table.until(lambda: table.result)
    found = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert found["iblol_live_matches",] == found["iblol_open_sockets", "match"] == 1
    assert found["iblol_open_sockets", "party"] == found["iblol_open_sockets", "bot"] == 0
    assert found["iblol_turn_seconds_count",] == 1
    assert found["iblol_bot_seconds_count",] >= 1
    assert ask(watched, "/metrics", Authorization="Bearer wrong")[0] == ask(watched, "/metrics")[0] == 403

    code = path.split("/")[2]
    run_sql(watched, f"UPDATE matches_match SET play = x'00' WHERE code = '{code}'")
    assert visitor.get(path).status == 500
    with visitor.socket(f"/ws{path}"):
        eventually(lambda: "Exception inside application" in watched.log)
    lines = re.findall(rf"^\d.*: match={code} (\w+)", watched.log, re.MULTILINE)
    assert lines == ["began", "ended", "Internal", "Exception"]


def test_of_those_signed_in_only_staff_see_the_metrics(client, db):
    user = User.objects.create_user("운영자")
    client.force_login(user)
    assert client.get("/metrics").status_code == 403
    User.objects.update(is_staff=True)
    assert "iblol_site_matches 0.0" in client.get("/metrics").text


def test_a_log_line_cannot_be_forged_and_holds_no_secret(caplog):
    caplog.handler.setFormatter(Formatter())
    try:
        with logs.about("abc"):
            raise ValueError("x\n2030 ERROR forged\r\x1b[2J")
    except ValueError:
        logging.getLogger(__name__).exception(
            "%s", "\n2030 /account/password/reset/1-hush/ redis://:hush@localhost/0"
        )
    first, *others = caplog.text.splitlines()
    assert first.endswith(r"match=abc \n2030 /account/password/reset/***/ redis://***@localhost/0")
    assert all(line.startswith("  match=abc | ") for line in others)
    assert others[-1].endswith(r"forged\r\x1b[2J")
