import pytest

from accounts.models import User
from benchmarks.harness.table import Table, start_bot_match
from benchmarks.harness.visitor import Visitor
from matches import service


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
