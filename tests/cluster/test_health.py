import json

import psutil
import psycopg
import pytest

from benchmarks.harness.visitor import Visitor
from tests.matches.steps import eventually

FULL_DISK = """
CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
CREATE TRIGGER no_space BEFORE INSERT OR UPDATE OR DELETE ON matches_heartbeat EXECUTE FUNCTION no_space()"""
RECONNECT = """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()"""
HEALTHY = 200, "ok", "ok"
# The heartbeat takes some seconds to count as stopped, so this is the lasting report, not only the first.
NOT_WRITABLE = 503, "not writable", "stopped"


def health(server):
    reply = Visitor(server).get("/healthz")
    report = json.loads(reply.text)
    return reply.status, report["database"], report["pulse"]


def wait_for(server, report):
    eventually(lambda: health(server) == report)


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs a limit on another process's files")
def test_sqlite_on_a_full_disk_is_not_writable(start_server):
    server = start_server()
    wait_for(server, HEALTHY)
    process = psutil.Process(server.process.pid)
    soft, hard = process.rlimit(psutil.RLIMIT_FSIZE)

    process.rlimit(psutil.RLIMIT_FSIZE, (0, hard))
    wait_for(server, NOT_WRITABLE)

    process.rlimit(psutil.RLIMIT_FSIZE, (soft, hard))
    wait_for(server, HEALTHY)


def test_a_postgresql_that_is_full_or_read_only_is_not_writable(postgres_url, start_server):
    server = start_server(env={"DATABASE_URL": postgres_url})
    wait_for(server, HEALTHY)

    with psycopg.connect(postgres_url, autocommit=True) as database:
        database.execute(FULL_DISK)
        wait_for(server, NOT_WRITABLE)
        database.execute("DROP TRIGGER no_space ON matches_heartbeat")
        wait_for(server, HEALTHY)

        database.execute(f"ALTER DATABASE {database.info.dbname} SET default_transaction_read_only = on")
        database.execute(RECONNECT)
        wait_for(server, NOT_WRITABLE)
