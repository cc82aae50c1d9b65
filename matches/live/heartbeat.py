"""Which server processes are alive. Clocks are put back for the time that one was not."""

from datetime import timedelta

from django.utils import timezone

from matches import service
from matches.live import hub
from matches.models import Heartbeat

INTERVAL = timedelta(seconds=2)
_PRESUMED_DEAD = timedelta(seconds=7)


def beat() -> None:
    """Record that this process is alive, having first made up for any that was not, itself included."""
    now = timezone.now()
    beats = dict(Heartbeat.objects.values_list("process", "at"))
    dead = [process for process, at in beats.items() if at < now - _PRESUMED_DEAD]
    own = beats.get(hub.PROCESS)
    if dead or own is None:
        service.forgive_outage()
        Heartbeat.objects.filter(process__in=dead).delete()
    if dead or own is None or own < now - INTERVAL / 2:
        Heartbeat(process=hub.PROCESS, at=timezone.now()).save()


def is_beating() -> bool:
    return Heartbeat.objects.filter(process=hub.PROCESS, at__gte=timezone.now() - _PRESUMED_DEAD).exists()
