"""Starting, cancelling and working on the one running simulation, in a worker that gives way to all else."""

import asyncio
from concurrent.futures import BrokenExecutor
from datetime import timedelta
from functools import partial
from typing import Any, cast

from channels.db import database_sync_to_async
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

import engine
from accounts.models import User
from engine.lab.comparison.report import Depth
from matches.balance.patches import current_patch, pin
from matches.balance.simulation.jobs import Errand, Step, advance
from matches.balance.simulation.models import Simulation
from matches.live.claims import claim_first
from matches.live.pools import Pool

_RENEWAL_SECONDS = 3
# So a claim this old belongs to a process that has died.
_CLAIM_LASTS = timedelta(seconds=12)
_pool = Pool(size=1, courtesy=19)


def start(draft: engine.Patch, depth: str, by: User | None) -> Simulation | None:
    """None if another is running."""
    pins = {"live": pin(current_patch()), "draft": pin(draft)}
    try:
        with transaction.atomic():
            return Simulation.objects.create(depth=depth, by=by, **pins)
    except IntegrityError:
        return None


def cancel(number: int) -> None:
    """What it has found so far is kept."""
    _running().filter(pk=number).update(status=Simulation.Status.CANCELLED, progress=None)


async def work_on_simulation() -> None:
    if run := await database_sync_to_async(_claim)():
        try:
            await _work_on(run)
        finally:
            _pool.rest()


async def _work_on(run: Simulation) -> None:
    errand = Errand(run.live.data, run.draft.data, cast(Depth, run.depth), seed=run.pk)
    progress, save = bytes(run.progress or b""), database_sync_to_async(_save)
    while True:
        job = asyncio.ensure_future(_step(errand, progress))
        try:
            while not (await asyncio.wait([job], timeout=_RENEWAL_SECONDS))[0]:
                if not await save(run):
                    return
        finally:
            job.cancel()
        step = job.result()
        if isinstance(step, str):
            await save(run, status=Simulation.Status.FAILED, error=step, progress=None)
            return
        if step.percent == 100:
            await save(run, status=Simulation.Status.DONE, percent=100, report=step.report, progress=None)
            return
        if not await save(run, percent=step.percent, report=step.report, progress=step.progress):
            return
        progress = step.progress


async def _step(errand: Errand, progress: bytes) -> Step | str:
    try:
        return await _pool.run(partial(advance, errand, progress))
    except BrokenExecutor as error:  # The pool has already tried a second worker.
        return str(error)


def _running() -> QuerySet[Simulation]:
    return Simulation.objects.filter(status=Simulation.Status.RUNNING)


def _claim() -> Simulation | None:
    if (number := claim_first(_running(), _CLAIM_LASTS)) is None:
        return None
    return Simulation.objects.select_related("live", "draft").get(pk=number)


def _save(run: Simulation, **fields: Any) -> bool:
    """Renews the claim too. False if the run was cancelled, or another process has taken it over."""
    ours, run.claimed_at = _running().filter(pk=run.pk, claimed_at=run.claimed_at), timezone.now()
    return bool(ours.update(claimed_at=run.claimed_at, **fields))
