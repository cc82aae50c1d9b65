"""For tests that depend on the date or the time of day. In the tests' own process, use `frozen_time`."""

from datetime import UTC, datetime

from benchmarks.harness.server import command_after

NOON_IN_KOREA = datetime(2027, 1, 1, 3, tzinfo=UTC)


def command_ahead_by(seconds):
    """A server's `command` with a shifted clock, which runs on from one command to the next."""
    return command_after(f"import time, time_machine; time_machine.travel(time.time() + {seconds}).start()")
