"""What is killed, and when."""

import sys
import time
from dataclasses import dataclass, field
from itertools import cycle
from random import Random
from typing import get_args

from benchmarks.faults.evidence import Evidence
from benchmarks.faults.server import FREEZE, FROZEN
from benchmarks.faults.traffic import Traffic, Way
from benchmarks.harness.server import Server
from benchmarks.harness.site import Site

# A process is killed by what it has done, so that a slow machine makes a run longer and not thinner.
_MOVES_BEFORE_A_KILL = (10, 60)
_MOST_SECONDS_FOR_THEM = 20
_MOST_SECONDS_TO_AIM = 2
_KILLS_FOR_ONE_IN_PACKING = 7
_STATEMENTS_BEFORE_FREEZING = (2, 6)
_SHORT_REDIS_OUTAGES = 4
_SECONDS_WITHOUT_REDIS_BEFORE_A_KILL = (0.0, 1.5)
# Servers therefore also have to start without Redis.
_SHARE_OF_KILLS_WITHOUT_REDIS = 0.25


@dataclass
class Outages:
    server_processes_killed: int = 0
    kills_aimed_at: dict[str, int] = field(default_factory=dict)
    longest_outage_seconds: int = 0
    redis_kills: int = 0
    longest_redis_outage_seconds: int = 0


class Killer:
    def __init__(self, site: Site, traffic: Traffic, evidence: Evidence, random: Random) -> None:
        self.site, self.traffic, self.evidence, self.random = site, traffic, evidence, random
        self.outages = Outages()
        self._ways = cycle(get_args(Way))
        self._redis_killed_at = 0.0

    def inflict(self, kills: int, long_outage_seconds: float) -> None:
        """Kill servers, and Redis if there is one. One kill takes every process down for a long time."""
        site, random = self.site, self.random
        blackout = random.randrange(kills)
        redis_outages = _plan_redis_outages(random, kills) if site.redis else []
        frozen: Server | None = None
        for number in range(kills):
            victim = frozen or random.choice(site.servers)
            if not frozen:
                moves = random.randint(*_MOVES_BEFORE_A_KILL)
                self.traffic.wait_for_answers(victim, moves, _MOST_SECONDS_FOR_THEM)
            if any(number == each[0] for each in redis_outages):
                self._kill_redis()
            aim = self._aim_at_packing(victim) if frozen else self._aim_at_move(victim)
            victims = site.servers if number == blackout else [victim]
            self._kill(victims, f"kill {number + 1} of {kills}", aim)
            killed_at = time.monotonic()
            time.sleep(long_outage_seconds if number == blackout else 0)
            # A process packs as soon as it is up, so the kill after this one is prepared now.
            frozen = victim if (number + 2) % _KILLS_FOR_ONE_IN_PACKING == 0 and number + 1 < kills else None
            victim.env[FREEZE] = str(random.randint(*_STATEMENTS_BEFORE_FREEZING)) if frozen else ""
            site.start(victims)
            del victim.env[FREEZE]
            self.evidence.note("up again")
            self.outages.longest_outage_seconds = max(self.outages.longest_outage_seconds, _since(killed_at))
            if any(number == each[-1] for each in redis_outages):
                self._start_redis()

    def _aim_at_move(self, victim: Server) -> str:
        """Returns at a random moment between the sending of a move and its likely answer."""
        way, share = next(self._ways), self.random.random()
        if (seconds := self.traffic.wait_for_move(way, victim, _MOST_SECONDS_TO_AIM)) is None:
            return "nothing"
        time.sleep(share * min(seconds, _MOST_SECONDS_TO_AIM))
        return str(way)

    def _aim_at_packing(self, victim: Server) -> str:
        deadline = time.monotonic() + _MOST_SECONDS_TO_AIM
        while FROZEN not in victim.log:
            if time.monotonic() > deadline:
                return "nothing"
            time.sleep(0.01)
        return "packing"

    def _kill(self, victims: list[Server], name: str, aim: str) -> None:
        self.site.kill(victims)
        self.evidence.note(f"{name}, at {aim}: ports {[each.port for each in victims]}")
        self.evidence.keep_logs(victims)
        self.outages.server_processes_killed += len(victims)
        self.outages.kills_aimed_at[aim] = self.outages.kills_aimed_at.get(aim, 0) + 1
        print(name, file=sys.stderr)

    def _kill_redis(self) -> None:
        assert self.site.redis
        self.site.redis.kill()
        self.evidence.note("Redis is killed")
        self._redis_killed_at = time.monotonic()
        self.outages.redis_kills += 1
        time.sleep(self.random.uniform(*_SECONDS_WITHOUT_REDIS_BEFORE_A_KILL))

    def _start_redis(self) -> None:
        assert self.site.redis
        self.site.redis.start()
        self.evidence.note("Redis is up again")
        longest = max(self.outages.longest_redis_outage_seconds, _since(self._redis_killed_at))
        self.outages.longest_redis_outage_seconds = longest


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
