"""The runner of background work, with real worker processes. Its rows here are any that can be claimed."""

import asyncio
import os
import time
from datetime import date, timedelta
from functools import partial

import pytest
from asgiref.sync import async_to_sync

from matches.challenges.models import PuzzleOrder
from matches.runtime.background import Queue

pytestmark = pytest.mark.django_db(transaction=True)
ROWS = PuzzleOrder.objects.order_by("day")
DAYS = [date(2027, 1, day) for day in (1, 2, 3)]


@pytest.fixture(autouse=True)
def _rows():
    PuzzleOrder.objects.bulk_create(PuzzleOrder(day=day) for day in DAYS)


def queue(done, job=os.getpid, rows=ROWS):
    def steps(row):
        done.append((row.day, (yield job)))
        row.delete()

    return Queue(rows, steps, niceness=0)


def test_two_runners_do_each_row_once_and_in_another_process():
    done = []

    async def both():
        await asyncio.gather(queue(done).work_through(), queue(done).work_through())

    async_to_sync(both)()

    assert sorted(day for day, _ in done) == DAYS
    assert os.getpid() not in {process for _, process in done}


def test_a_long_job_keeps_its_claim_and_holds_up_no_other_kind():
    long_row, others, slow, quick = ROWS.filter(day=DAYS[0]), ROWS.exclude(day=DAYS[0]), [], []

    async def meanwhile():
        long_work = asyncio.create_task(queue(slow, partial(time.sleep, 60), long_row).work_through())
        await queue(quick, rows=others).work_through()
        claimed_at = (await long_row.aget()).claimed_at
        while await long_row.filter(claimed_at=claimed_at).aexists():  # noqa: ASYNC110 (it polls a table)
            await asyncio.sleep(0.01)
        await long_row.adelete()  # Which cancels it.
        await long_work

    async_to_sync(meanwhile)()

    assert (slow, [day for day, _ in quick]) == ([], DAYS[1:])


def test_a_row_that_fails_stops_no_other_and_is_tried_again_once_its_claim_lapses(caplog):
    done = []

    def steps(row):
        done.append((yield partial(divmod, 6, row.day.day - 1))[0])
        row.delete()

    failing = Queue(ROWS, steps, niceness=0)
    async_to_sync(failing.work_through)()
    assert (done, caplog.text.count("will be tried again")) == ([6, 3], 1)

    ROWS.update(claimed_at=ROWS.get().claimed_at - timedelta(minutes=1))
    async_to_sync(failing.work_through)()
    assert caplog.text.count("will be tried again") == 2
