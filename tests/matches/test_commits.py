"""Moves that wait for the writer at the same time share one commit."""

import asyncio
import threading
from functools import partial

import pytest
from asgiref.sync import async_to_sync
from django.db import DatabaseError, IntegrityError, connection, connections, transaction

from engine.bots import Decision
from matches import service
from matches.core import records
from matches.core.models import Match, Turn
from matches.core.turns import Choose
from matches.runtime import database
from tests.matches.steps import change_of

pytestmark = pytest.mark.django_db(transaction=True)


class Batch:
    """Three bot matches, each about to store its first turn. The one in the middle does `more` after it."""

    def __init__(self, player, kind=partial):
        start = partial(service.start_bot_match, bot="easy", game_format="quick", spells=("flash", "heal"))
        self.matches = [start(player=player) for _ in range(3)]
        self.changes = [
            change_of(each, Choose("blue", 1, "PRESS", Decision("WAIT"))) for each in self.matches
        ]
        self.announced, self.kind = [], kind

    def commit(self, more):
        """For each move, its answer and the turns that another connection saw as the answer came."""
        return async_to_sync(self._commit)(more)

    def played(self, number):
        match = Match.objects.get(pk=self.matches[number].pk)
        recorded = match.turns.filter(number=1).count()
        assert match.turns_played == service.current_play(match.pk).state.turn == recorded
        return recorded

    async def _commit(self, more):
        busy, queued = threading.Event(), threading.Event()
        earlier = asyncio.create_task(database.write(self.kind(lambda: busy.set() or queued.wait())))
        await asyncio.to_thread(busy.wait)
        moves = asyncio.gather(self._move(0), self._move(1, more), self._move(2))
        await asyncio.sleep(0)
        queued.set()
        try:
            return await moves
        finally:
            await earlier
            for run in (database.write, database.read):
                await run(connections.close_all)

    async def _move(self, number, more=lambda: None):
        def job():
            is_stored = service.store(self.matches[number].pk, self.changes[number])
            transaction.on_commit(partial(self.announced.append, number))
            more()
            return is_stored

        try:
            answer = await database.write(self.kind(job))
        except (DatabaseError, ZeroDivisionError) as error:
            answer = error
        return answer, await database.read(partial(self.played, number))


@pytest.fixture
def batch(player):
    return Batch(player)


def record_a_turn(match_id):
    Turn.objects.create(match_id=match_id, number=1, version=1, record=b"")


def test_moves_that_wait_together_are_committed_together(batch):
    announced_meanwhile = []

    assert batch.commit(lambda: announced_meanwhile.extend(batch.announced)) == [(True, 1)] * 3
    assert (announced_meanwhile, batch.announced) == ([], [0, 1, 2])


@pytest.mark.parametrize(
    ("fail", "error"),
    [
        pytest.param(lambda _match: 1 / 0, ZeroDivisionError, id="in Python"),
        pytest.param(lambda match: record_a_turn(match.pk), IntegrityError, id="in a statement"),
        # A foreign key is checked only by the commit, when every job has already returned.
        pytest.param(lambda _match: record_a_turn(10**6), IntegrityError, id="in the commit"),
    ],
)
def test_a_move_that_fails_stores_nothing_and_takes_no_other_with_it(batch, fail, error):
    first, (failure, played), last = batch.commit(partial(fail, batch.matches[1]))

    assert first == last == (True, 1)
    assert (type(failure), played, batch.played(1)) == (error, 0, 0)
    assert batch.announced == [0, 2]


@pytest.mark.parametrize("match_id", [None, 10**6], ids=["in a statement", "in the commit"])
def test_plain_statements_fail_alone_and_whole_too(player, match_id):
    batch = Batch(player, database.PlainSql)

    outcomes = batch.commit(partial(records.store, match_id or batch.matches[1].pk, 1, b""))

    first, (failure, played), last = outcomes
    assert first == last == (True, 1)
    assert (type(failure), played) == (IntegrityError, 0)


def test_when_the_database_fails_nobody_is_acknowledged_and_all_can_be_sent_again(batch):
    def become_read_only():
        is_sqlite = connection.vendor == "sqlite"
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA query_only = ON" if is_sqlite else "SET TRANSACTION READ ONLY")

    outcomes = batch.commit(become_read_only)

    assert [(isinstance(answer, database.UNAVAILABLE), played) for answer, played in outcomes] == [
        (True, 0)
    ] * 3
    assert batch.announced == []
    assert batch.commit(lambda: None) == [(True, 1)] * 3
