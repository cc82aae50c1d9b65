import json
import os
import re
import signal
from contextlib import ExitStack
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from benchmarks.harness.table import Table, start_bot_match
from benchmarks.harness.visitor import Visitor
from matches.play.sockets import SOCKETS_PER_PLAYER
from tests.matches.steps import eventually


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ("", "malformed"),
        ("not json", "malformed"),
        ("[]", "malformed"),
        ("{}", "malformed"),
        (b"\x00\xff", "malformed"),
        ('{"turn": "one", "choice": "WAIT"}', "malformed"),
        ('{"turn": 1, "choice": ["WAIT"]}', "malformed"),
        ('{"turn": 1, "choice": "WAIT", "learn": "Q"}', "malformed"),
        ('{"turn": 1, "do": "win"}', "malformed"),
        ('{"x": ' + "[" * 1900, "malformed"),
        (json.dumps({"turn": 1, "choice": "WAIT", "padding": "x" * 30_000}), "oversized"),
        ('{"turn": 0, "choice": "WAIT"}', "stale"),
        ('{"turn": 2, "choice": "WAIT"}', "stale"),
        ('{"turn": 1, "choice": "R_CAST"}', "illegal"),
        ('{"turn": 1, "choice": "<script>"}', "illegal"),
        ('{"turn": 1, "learn": "R:1"}', "illegal"),
        ('{"turn": 1, "buy": "long_sword:1"}', "illegal"),
        ('{"turn": 1, "learn": "Q:2"}', "illegal"),
        ('{"turn": 1, "learn": "Q"}', "malformed"),
        ('{"do": "stop"}', "repeated"),
    ],
    ids=lambda value: repr(value)[:45],
)
def test_a_bad_message_gets_a_clear_reply_and_changes_nothing(table, message, reason):
    table.socket.send(message)

    assert table.refusal()[0] == reason
    assert table.drain() == []
    table.play("WAIT")
    assert table.turn == 2


def test_a_huge_message_closes_the_socket_as_too_big(table, visitor, path):
    table.socket.send("x" * 100_000)

    with pytest.raises(ConnectionClosed, match="1009"):
        table.receive()
    with Table(visitor, path) as again:
        assert again.turn == 1


def test_a_repeated_choice_plays_one_turn(table):
    for _ in range(2):
        table.socket.send('{"turn": 1, "choice": "MV_DODGE"}')

    assert table.refusal() == ("stale", "이미 지나간 턴입니다.")
    assert table.turn == 2


def test_a_repeated_click_spends_one_skill_point(table):
    table.send(learn="Q:1")
    table.send(learn="Q:1")

    assert table.refusal()[0] == "repeated"
    assert "×2" in table.received[-2]


def test_somebody_else_can_watch_but_not_play(server, table, path):
    with Table(Visitor(server), path) as stranger:
        for message in ({"choice": "WAIT"}, {"learn": "Q:1"}, {"do": "surrender"}, {"do": "farm"}):
            stranger.send(**message)
            assert stranger.refusal()[0] == "not_yours"
        assert stranger.choices == []
    assert table.drain() == []


def test_a_flood_is_refused(table):
    for _ in range(200):
        table.socket.send('{"do": "ping"}')

    assert table.refusal()[0] == "too_fast"
    table.socket.close_timeout = 0  # The closing would wait ten seconds behind the unread answers.


def test_two_tabs_stay_in_step(table, visitor, path):
    with Table(visitor, path) as other_tab:
        table.play("MV_DODGE")
        other_tab.until(lambda: other_tab.turn == 2)
        other_tab.play("RETREAT")
        table.until(lambda: table.turn == 3)

        assert table.choices == other_tab.choices


def test_keep_farming_plays_by_itself_until_it_is_stopped_or_something_happens(table):
    table.send(do="farm")
    table.until(lambda: table.turn > 1)
    table.send(do="stop")
    table.drain()

    stopped_on = table.turn

    table.play("MV_DODGE")

    assert 'value="farm"' in "".join(table.received[1:])
    assert table.turn == stopped_on + 1


def test_a_killed_server_resumes_the_match_against_the_hard_bot(start_server):
    server = start_server()
    visitor = Visitor(server)
    path = start_bot_match(visitor, "hard")
    with Table(visitor, path) as table:
        for _ in range(3):
            table.play("RETREAT")
        table.send(learn="W:1")
        table.drain()
        before = (table.turn, table.choices)

    server.kill()
    server.start()

    with Table(visitor, path) as table:
        assert (table.turn, table.choices) == before
        table.play("RETREAT")
        assert table.turn == 5


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="needs /proc to find the workers")
def test_a_dead_bot_worker_costs_no_match(start_server):
    server = start_server()
    visitor = Visitor(server)
    with Table(visitor, start_bot_match(visitor, "hard")) as table:
        table.play("RETREAT")
        tasks = Path(f"/proc/{server.process.pid}/task").glob("*/children")
        children = [pid for task in tasks for pid in task.read_text().split()]
        workers = [pid for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]
        assert workers
        for pid in workers:
            os.kill(int(pid), signal.SIGKILL)

        table.play("RETREAT")
        table.play("RETREAT")

        assert table.turn == 4


def test_a_crowd_of_sockets_starts_one_search_and_is_capped(start_server):
    visitor = Visitor(start_server(env={"IBLOL_METRICS_TOKEN": "token"}))
    path = start_bot_match(visitor, "hard")
    for _ in range(3):
        with Table(visitor, path):
            pass
    with ExitStack() as stack:
        tables = [stack.enter_context(Table(visitor, path)) for _ in range(SOCKETS_PER_PLAYER + 1)]
        assert 'data-refusal="crowded"' in tables[-1].received[0]
        with pytest.raises(ConnectionClosed, match="4429"):
            tables[-1].receive()
        tables[0].send(do="surrender")
        tables[0].until(lambda: tables[0].result)

    def metric(name):
        text = visitor.get("/metrics", {"Authorization": "Bearer token"}).text
        return float(re.search(rf"^{name} (.+)", text, re.MULTILINE)[1])

    eventually(lambda: metric("iblol_bot_queue") == 0)
    assert metric("iblol_bot_seconds_count") == 1
    with Table(visitor, path) as again:
        assert again.result
