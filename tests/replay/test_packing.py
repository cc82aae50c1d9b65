import hashlib
import os
import signal
from random import Random

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection, transaction

from benchmarks.storage.samples import make_due, pack_now, play_match
from matches import service
from matches.coach import runner
from matches.coach.models import Review
from matches.core import compression, records
from matches.core.compression import DamagedError
from matches.core.models import Match, Pack, Turn
from matches.core.presence import Leave
from matches.core.turns import Surrender
from matches.runtime import sql
from matches.service import packing
from tests.matches.steps import at_once, choose
from tests.replay.steps import FROZEN, everything, get


def let_time_pass():
    make_due(*Match.objects.values_list("pk", flat=True))


def pack_all():
    pack_now(*Match.objects.values_list("pk", flat=True))


def stored(match):
    return records.entries(match.pk), service.current_play(match.pk)


def test_a_packed_match_reads_the_same(client, finished):
    def readings():
        ranges = [(0, 0), (2, 4), (5, None), (7, None), (3, 2)]
        parts = [list(records.read(finished.pk, *each)) for each in ranges]
        return stored(finished), parts, records.last(finished.pk)

    let_time_pass()
    before, pages = readings(), everything(client, finished)

    packing.store(packing.next_batch())
    cache.clear()

    assert not Turn.objects.exists()
    assert len(Match.objects.get().play) < len(finished.play) / 2
    assert readings() == before
    assert [len(each) for each in before[1]] == [1, 3, 2, 0, 0]
    assert everything(client, finished) == pages


def test_a_practice_match_starts_from_a_pack_and_keeps_its_numbers(finished, player):
    pack_all()
    practice = service.start_practice(source=finished, turn=4, player=player, side="blue")
    service.carry_out(practice.pk, Surrender("blue"))

    pack_all()

    assert Pack.objects.count() == 2
    assert [each.number for each in records.entries(practice.pk)] == [3]


def test_only_a_match_that_has_been_over_for_a_while_is_packed(duel, finished):
    assert packing.next_batch() == []

    pack_all()

    assert Pack.objects.get().match == finished
    assert duel.turns.exists()


def test_a_closed_room_is_passed_over_and_can_still_be_swept(player):
    service.abort(match_id=service.open_room(player=player).pk)

    pack_all()

    assert not Pack.objects.exists()
    assert Match.objects.get().play is None


def test_a_batch_that_was_overtaken_undoes_nothing(duel):
    choose(duel, blue="WAIT", red="WAIT")
    service.carry_out(duel.pk, Surrender("red"))
    let_time_pass()
    one, other = packing.next_batch(), packing.next_batch()
    service.carry_out(duel.pk, Leave("red"))
    before = stored(duel)

    assert (packing.store(one), packing.store(other)) == (1, 0)
    assert stored(duel) == before


def test_a_match_is_packed_again_after_its_end_screen_is_closed_late(duel):
    service.carry_out(duel.pk, Surrender("red"))
    pack_all()
    service.carry_out(duel.pk, Leave("red"))
    before, rewritten = stored(duel), Match.objects.get().play

    pack_all()

    assert len(Match.objects.get().play) < len(rewritten) / 2
    assert stored(duel) == before


@pytest.mark.parametrize("damage", [lambda row: row.update(record=b"x"), lambda row: row.delete()])
def test_damaged_rows_are_left_alone_and_hold_up_no_other_match(finished, damage, caplog):
    damage(finished.turns.filter(number=2))
    rows, other = finished.turns.count(), play_match("brawl", Random(0), caution=0)

    pack_all()

    assert (finished.turns.count(), Pack.objects.get().pk) == (rows, other)
    assert "cannot be packed" in caplog.text


def test_damage_to_a_pack_never_gives_another_match(finished):
    before = records.entries(finished.pk)
    pack_all()
    data = bytes(Pack.objects.get().turns)
    places = [*range(12), *range(12, len(data), 37)]
    flipped = [data[:at] + bytes([data[at] ^ 0x21]) + data[at + 1 :] for at in places]

    for damaged in [*flipped, *(data[:at] for at in places), data[:-1], compression.compress(b"{}")]:
        Pack.objects.update(turns=damaged)
        with pytest.raises(DamagedError, match=f"turns of match {finished.pk} are damaged"):
            records.entries(finished.pk)

    Pack.objects.update(turns=data)
    assert records.entries(finished.pk) == before


def test_a_damaged_pack_is_said_to_be_damaged(client, finished):
    pack_all()
    Pack.objects.update(turns=b"x")
    client.raise_request_exception = False
    review = Review.objects.create(match=finished)

    for page in (get(client, name, finished) for name in ("match", "replay", "replay_download")):
        assert (page.status_code, "data-damaged" in page.text) == (500, True)
    assert list(runner._review(review)) == []
    assert Review.objects.get().status == Review.Status.IMPOSSIBLE


@pytest.mark.django_db(transaction=True)
def test_a_reader_beside_two_packers_always_finds_the_whole_match(finished):
    before, done = records.entries(finished.pk), []
    let_time_pass()
    batch = packing.next_batch()

    def read_meanwhile(execute, *arguments):
        result = execute(*arguments)
        at_once(lambda: done.append(records.entries(finished.pk) == before))
        return result

    def pack():
        with connection.execute_wrapper(read_meanwhile), transaction.atomic():
            packing.store(batch)

    assert at_once(pack, pack) == ["done", "done"]
    assert len(done) > 4
    assert all(done)
    assert (records.entries(finished.pk), Turn.objects.count()) == (before, 0)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("read", [records.entries, records.last])
def test_packing_after_a_readers_first_statement_changes_nothing(finished, monkeypatch, read):
    before, execute = read(finished.pk), sql.execute

    def then_pack(*arguments):
        monkeypatch.undo()
        rows = execute(*arguments)
        at_once(pack_all)
        return rows

    monkeypatch.setattr(sql, "execute", then_pack)

    assert (read(finished.pk), Turn.objects.count()) == (before, 0)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.django_db(transaction=True)
def test_a_kill_in_the_middle_of_packing_loses_nothing(finished):
    before = stored(finished)
    let_time_pass()
    batch, kills = packing.next_batch(), 0

    while is_killed_storing(batch, after=kills + 1):
        kills += 1
        assert (stored(finished), Pack.objects.count()) == (before, 0)
        assert packing.next_batch() == batch

    assert kills >= 4
    assert (stored(finished), Turn.objects.count()) == (before, 0)


def is_killed_storing(batch, after):
    statements = []

    def count(execute, *arguments):
        statements.append(execute(*arguments))
        if len(statements) == after:
            os.kill(os.getpid(), signal.SIGKILL)
        return statements[-1]

    with transaction.atomic():
        list(Match.objects.select_for_update())  # PostgreSQL takes a moment to notice the last kill.
    connection.close()
    if not (child := os.fork()):
        try:
            with connection.execute_wrapper(count):
                packing.store(batch)
        finally:
            os._exit(0)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL


def test_matches_take_under_250_bytes_a_turn(db):
    random = Random(1)
    for _ in range(3):
        play_match("brawl", random, caution=0.3)

    pack_all()

    rows = Match.objects.values_list("turns_played", "play", "pack__turns")
    assert sum(len(play) + len(pack) for _, play, pack in rows) < 250 * sum(turns for turns, *_ in rows)


def test_the_room_that_a_compressed_state_frees_is_given_back(finished):
    def pages_in_use():
        return sql.execute("PRAGMA page_count")[0][0] - sql.execute("PRAGMA freelist_count")[0][0]

    is_sqlite = connection.vendor == "sqlite"  # PostgreSQL has its vacuum.
    before = is_sqlite and pages_in_use()
    like = {"format": "brawl", "patch": finished.patch, "finished_at": finished.finished_at}
    Match.objects.bulk_create(Match(play=bytes(finished.play).ljust(2500), **like) for _ in range(40))

    pack_all()

    assert not Match.objects.filter(awaits_packing=True).exists()
    assert not is_sqlite or pages_in_use() - before < 15


def test_a_frozen_pack_still_opens(db):
    call_command("loaddata", FROZEN / "v1.json", verbosity=0, ignorenonexistent=True)
    match = Match.objects.get()
    before = records.entries(match.pk)

    match.turns.all().delete()
    Pack.objects.create(match=match, turns=(FROZEN / "v1.pack").read_bytes())

    assert records.entries(match.pk) == before != []


def test_a_shipped_dictionary_never_changes():
    """Every pack that was made with one needs it. Add the next instead."""
    files = compression.DICTIONARIES.iterdir()

    assert {each.name: hashlib.sha256(each.read_bytes()).hexdigest()[:16] for each in files} == {
        "1.bin": "24c041abeae60029"
    }
