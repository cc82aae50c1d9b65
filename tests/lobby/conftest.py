import pytest

from benchmarks.harness.server import Server
from tests.lobby.steps import sql


@pytest.fixture(scope="package")
def lobby_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lobby")) as running:
        yield running


@pytest.fixture
def server(lobby_server):
    """Everybody shares the lobby and the queue, so each test finds them empty."""
    sql(lobby_server, "DELETE FROM matches_ticket")
    sql(lobby_server, "UPDATE matches_match SET private = 1")
    return lobby_server
