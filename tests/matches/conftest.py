import time

import pytest

from accounts.models import User
from benchmarks.harness.table import Table, start_bot_match
from benchmarks.harness.visitor import Visitor
from matches import service
from matches.runtime import db_clock
from tests.matches.steps import begin


@pytest.fixture
def player(db):
    return User.objects.create_user("리신장인", "sonic-wave-9")


@pytest.fixture
def bot_match(player):
    return service.start_bot_match(player=player, bot="easy", game_format="quick", spells=("flash", "heal"))


@pytest.fixture
def visitor(server):
    return Visitor(server)


@pytest.fixture
def path(visitor):
    return start_bot_match(visitor)


@pytest.fixture
def table(visitor, path):
    with Table(visitor, path) as seated:
        yield seated


class Clock:
    """The service's time, moved by hand. Passing it enforces deadlines, as a server does."""

    def __init__(self):
        self.time = float(int(time.time()))

    def pass_time(self, seconds):
        self.time += seconds
        for match_id in service.overdue(db_clock.now()):
            service.expire(match_id, db_clock.now())


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(db_clock, "seconds", lambda: clock.time)
    return clock


@pytest.fixture
def rival(db):
    return User.objects.create_user("라인킹", "sonic-wave-9")


@pytest.fixture
def duel(player, rival, clock):
    """A rated match that both have loaded."""
    return begin(service.seat_pair(blue=player, red=rival, game_format="quick", rated=True))
