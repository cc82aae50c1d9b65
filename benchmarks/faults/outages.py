"""What is killed, and when."""

import sys
import time
from dataclasses import dataclass
from random import Random

from benchmarks.harness.site import Site

_SECONDS_BETWEEN_KILLS = (1.0, 6.0)
_SHORT_OUTAGE_SECONDS = (0.0, 1.5)
_SHORT_REDIS_OUTAGES = 4
# Servers therefore also have to start without Redis.
_SHARE_OF_KILLS_WITHOUT_REDIS = 0.25


@dataclass
class Outages:
    server_processes_killed: int = 0
    longest_outage_seconds: int = 0
    redis_kills: int = 0
    longest_redis_outage_seconds: int = 0


def inflict(site: Site, random: Random, *, kills: int, long_outage_seconds: float) -> Outages:
    """Kill servers, and Redis if there is one. One kill takes every process down for a long time."""
    outages = Outages()
    blackout = random.randrange(kills)
    redis_outages = _plan_redis_outages(random, kills) if site.redis else []
    for number in range(kills):
        time.sleep(random.uniform(*_SECONDS_BETWEEN_KILLS))
        if site.redis and any(number == each[0] for each in redis_outages):
            site.redis.kill()
            redis_killed_at = time.monotonic()
            outages.redis_kills += 1
            time.sleep(random.uniform(*_SHORT_OUTAGE_SECONDS))

        victims = site.servers if number == blackout else [random.choice(site.servers)]
        site.kill(victims)
        killed_at = time.monotonic()
        outages.server_processes_killed += len(victims)
        print(f"kill {number + 1} of {kills}", file=sys.stderr)
        time.sleep(long_outage_seconds if number == blackout else random.uniform(*_SHORT_OUTAGE_SECONDS))
        site.start(victims)
        outages.longest_outage_seconds = max(outages.longest_outage_seconds, _since(killed_at))

        if site.redis and any(number == each[-1] for each in redis_outages):
            site.redis.start()
            longest = max(outages.longest_redis_outage_seconds, _since(redis_killed_at))
            outages.longest_redis_outage_seconds = longest
    return outages


def _plan_redis_outages(random: Random, kills: int) -> list[range]:
    """Each lasts over a range of the servers' kills."""
    length = max(round(kills * _SHARE_OF_KILLS_WITHOUT_REDIS), 1)
    first = random.randrange(kills - length + 1)
    long = range(first, first + length)
    others = [number for number in range(kills) if number not in long]
    short = random.sample(others, min(_SHORT_REDIS_OUTAGES, len(others)))
    return [long, *(range(number, number + 1) for number in short)]


def _since(moment: float) -> int:
    return round(time.monotonic() - moment)
