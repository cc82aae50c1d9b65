import re
import time
from contextlib import suppress

import pytest
import redis
from websockets.exceptions import ConnectionClosed

from benchmarks.harness.table import Table, start_bot_match, start_match_between
from benchmarks.harness.visitor import Visitor
from matches.play.sockets import BANNED, SIGNED_OUT
from matches.screen.emotes import SECONDS_BETWEEN_EMOTES
from tests.dates import command_ahead_by
from tests.matches.steps import eventually, hurry

# Longer than redis-py's default socket timeout.
IDLE_SECONDS = 7


def closing_code(table):
    with pytest.raises(ConnectionClosed) as closed:
        table.until(lambda: False)
    return closed.value.rcvd.code


def emote_crosses(sender, receiver):
    """An emote is not stored, so nothing but a notification can bring it."""
    receiver.drain()
    sender.send(emote="gg")
    with suppress(TimeoutError):
        while 'id="emote' not in receiver.receive(SECONDS_BETWEEN_EMOTES):
            pass
        return True
    return False


def wait_for_heartbeats(database):
    (seen,) = database.execute("SELECT now()").fetchone()
    eventually(lambda: database.execute("SELECT min(at) FROM matches_heartbeat").fetchone()[0] > seen)


def test_a_match_from_invitation_to_rematch(site, duel):
    spectator = duel.sit(Visitor(site.servers[1]))
    for _ in range(3):
        duel.play_turn(spectator)
    duel.blue.send(do="surrender")
    for table in (duel.blue, duel.red, spectator):
        table.until(lambda table=table: table.result)
    assert (duel.blue.result, duel.red.result) == ("loss", "win")

    for table in (duel.blue, duel.red):
        table.send(do="rematch")
    (rematch,) = {
        re.search(r'id="goto"[^>]* href="([^"]+)"', table.until_text('id="goto"'))[1]
        for table in (duel.blue, duel.red)
    }
    assert rematch != duel.path
    for visitor in (duel.host, duel.friend):
        visitor.post(f"{rematch}ready/", {"spells": ["flash", "heal"]})
    duel.path = rematch
    duel.blue, duel.red = duel.sit(duel.host), duel.sit(duel.friend)
    duel.play_turn()


def test_an_emote_crosses(duel):
    assert emote_crosses(duel.blue, duel.red)


def test_signing_out_closes_a_socket_on_the_other_process(site):
    visitor = Visitor(site.servers[0])
    visitor.sign_up("나그네")
    with Table(visitor, start_bot_match(visitor)) as table:
        visitor.server = site.servers[1]
        visitor.post("/account/sign-out/")
        assert closing_code(table) == SIGNED_OUT


def test_a_ban_from_another_process_closes_the_socket_and_ends_the_match(site, duel):
    duel.play_turn()
    ban = f"user = Seat.objects.get(match__code={duel.code!r}, side='red').player"
    done = site.servers[0].manage("shell", "-c", f"{ban}; user.is_active = False; user.save()")
    assert done.returncode == 0, done.stderr
    assert closing_code(duel.red) == BANNED
    duel.blue.until(lambda: duel.blue.result)
    assert duel.blue.result == "win"


def test_play_goes_on_without_redis_and_notifications_return_with_it(site, start_duel):
    site.redis.kill()
    try:
        duel = start_duel()
        duel.play_turn(duel.sit(Visitor(site.servers[1])))
        assert not emote_crosses(duel.blue, duel.red)
    finally:
        site.redis.start()
    with redis.from_url(site.redis.url) as client:
        eventually(
            lambda: {count for _, count in client.pubsub_numsub(*client.pubsub_channels("*match.*"))} == {2}
        )
    assert emote_crosses(duel.blue, duel.red)
    time.sleep(IDLE_SECONDS)
    assert emote_crosses(duel.red, duel.blue)


def test_processes_recover_from_losing_their_database_connections(duel, database):
    others = "FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
    assert len(database.execute(f"SELECT pg_terminate_backend(pid, 5000) {others}").fetchall()) >= 2
    eventually(lambda: database.execute(f"SELECT count(*) {others}").fetchone()[0] >= 2)
    duel.play_turn()
    wait_for_heartbeats(database)  # Before its next one each restarts every clock, a later test's too.


def time_left(table):
    table.drain()
    return int(re.findall(r'id="clock"[^>]* data-left="(-?\d+)"', "".join(table.received))[-1]) / 1000


def test_a_deadline_that_both_processes_find_is_enforced_once(site, duel, database):
    duel.play_turn()
    hurry(site.servers[0], duel.path, "edit.play.opened_at -= 99")
    for table in (duel.blue, duel.red):
        table.until(lambda table=table: table.turn > 2)
    wait_for_heartbeats(database)
    played = database.execute("SELECT turns_played FROM matches_match WHERE code = %s", [duel.code])
    assert played.fetchone() == (2,)


def test_a_locked_match_holds_up_no_other_and_loses_no_click_or_time(site, start_duel, database):
    locked, other = start_duel(), start_duel()
    locked.play_turn()
    locked.red.send(choice="RETREAT")
    locked.red.until(lambda: locked.red.chosen)
    hurry(site.servers[0], locked.path, "edit.play.opened_at = edit.now - 22")

    def seconds_left():
        left = "SELECT deadline - clock_timestamp() FROM matches_match WHERE code = %s FOR UPDATE"
        return database.execute(left, [locked.code]).fetchone()[0].total_seconds()

    with database.transaction():
        eventually(lambda: seconds_left() < 3)
        locked.blue.send(choice="RETREAT")
        other.play_turn()
        eventually(lambda: seconds_left() < -1.5)

    locked.blue.until(lambda: locked.blue.turn == 3)
    assert time_left(locked.blue) > 11
    assert "시간 초과" not in "".join(locked.blue.received)


def test_an_ending_that_waits_for_a_lock_holds_up_no_other_match(start_duel, database):
    ending, other = start_duel(), start_duel()
    ending.play_turn()
    with database.transaction():
        seats = "matches_seat WHERE match_id = (SELECT id FROM matches_match WHERE code = %s)"
        database.execute(f"SELECT 1 FROM {seats} FOR UPDATE", [ending.code])
        ending.blue.send(do="surrender")
        ending.blue.until_text("data-slow")
        other.play_turn()
    ending.blue.until(lambda: ending.blue.result == "loss")


def test_a_short_database_outage_across_a_deadline_costs_no_turn(site, duel):
    duel.play_turn()
    hurry(site.servers[0], duel.path, "edit.play.opened_at = edit.now - 27")
    site.database.kill()
    try:
        duel.blue.send(choice="WAIT")
        for _ in range(2):
            duel.blue.until_text("data-slow")
    finally:
        site.database.start()

    duel.blue.until_text('data-chosen="WAIT"')
    eventually(lambda: time_left(duel.red) > 15)
    assert duel.red.turn == 2


def test_a_player_with_a_tab_on_each_process_stays_when_one_closes(site, duel):
    duel.play_turn()
    duel.friend.server = site.servers[0]
    duel.sit(duel.friend).socket.close(4000)

    duel.blue.until_text("data-forfeit")
    assert "data-forfeit" not in duel.blue.until_text('id="waiting"')


def test_a_machine_whose_clock_is_ahead_changes_no_clock(start_server, postgres_url):
    env, command = {"DATABASE_URL": postgres_url}, command_ahead_by(10)
    host, friend = Visitor(start_server(env=env)), Visitor(start_server(env=env, command=command))
    eventually(lambda: friend.get("/healthz").status == 200)
    path = start_match_between(host, friend)
    with Table(host, path) as blue, Table(friend, path) as red:
        for table in (blue, red):
            table.until(lambda table=table: 'role="timer"' in "".join(table.received))

        while (left := time_left(blue)) > 10:
            assert max(left, time_left(red)) <= 15
            time.sleep(0.2)
        assert time_left(red) > 5
