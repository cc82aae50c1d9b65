"""Background work is a row, which one process at a time holds by its `claimed_at`."""

from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone


def claim_first(waiting: QuerySet[Any], lasts: timedelta) -> int | None:
    """The key of the row taken. A claim that was not renewed in time is that of a dead process."""
    now = timezone.now()
    free = waiting.filter(Q(claimed_at=None) | Q(claimed_at__lt=now - lasts))
    key: int | None = free.values_list("pk", flat=True).first()
    return key if key is not None and free.filter(pk=key).update(claimed_at=now) else None
