"""Starting, cancelling and working on the one running simulation, which gives way to all other work."""

import logging
from functools import partial
from typing import cast

from django.db import IntegrityError, transaction

import engine
from accounts.models import User
from engine.lab import Depth
from matches.balance.models import Simulation
from matches.balance.simulation.jobs import Request, advance
from matches.core.patches import current_patch, pin
from matches.runtime.background import Queue, Steps

logger = logging.getLogger(__name__)

_running = Simulation.objects.filter(status=Simulation.Status.RUNNING)


def start(draft: engine.Patch, depth: str, by: User | None, game_format: str = "") -> Simulation | None:
    """Return the new simulation, or None if another is running."""
    pins = {"live": pin(current_patch()), "draft": pin(draft)}
    try:
        with transaction.atomic():
            return Simulation.objects.create(depth=depth, format=game_format, by=by, **pins)
    except IntegrityError:
        return None


def cancel(number: int) -> None:
    """Stop a simulation, and keep its findings so far."""
    _running.filter(pk=number).update(status=Simulation.Status.CANCELLED, progress=None)


def _simulate(run: Simulation) -> Steps:
    request = Request(run.live.data, run.draft.data, cast(Depth, run.depth), run.format, seed=run.pk)
    row, progress = _running.filter(pk=run.pk), bytes(run.progress or b"")
    while True:
        try:
            step = yield partial(advance, request, progress)
        except Exception as error:  # Numbers that nobody has played can trip the rules or a bot in any way.
            logger.exception("A simulation failed")
            row.update(status=Simulation.Status.FAILED, error=str(error), progress=None)
            return
        found = {"percent": step.percent, "report": step.report, "modifiers": step.modifiers}
        if step.percent == 100:
            row.update(status=Simulation.Status.DONE, progress=None, **found)
            return
        row.update(progress=(progress := step.progress), **found)


simulations = Queue(_running, _simulate, niceness=19)
