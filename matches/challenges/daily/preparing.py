"""Having today's and tomorrow's puzzles ready, as background work that gives way to live turns."""

from channels.db import database_sync_to_async

from matches.challenges.daily import days
from matches.challenges.models import Puzzle, PuzzleOrder
from matches.challenges.patches import live_digest
from matches.runtime.background import Queue, Steps


async def keep_puzzles_ordered() -> None:
    await database_sync_to_async(order_puzzles)()


def order_puzzles() -> None:
    """Order a puzzle that is missing, or whose day has not begun and that a new patch has outdated."""
    today, live = days.today(), live_digest()
    made_for = dict(Puzzle.objects.filter(day__gte=today).values_list("day", "made_for"))
    for day in (today, today + days.DAY):
        if day not in made_for or not (days.is_settled(day) or made_for[day] == live):
            PuzzleOrder.objects.get_or_create(day=day)


def _make(order: PuzzleOrder) -> Steps:
    live = live_digest()
    days.store(order.day, *(yield days.job_for(order.day)))
    Puzzle.objects.filter(day=order.day).update(made_for=live)
    order.delete()


puzzles = Queue(PuzzleOrder.objects.order_by("day"), _make, niceness=10)
