import pytest

from tests.lobby.steps import sql


@pytest.fixture(scope="package")
def lobby_server(new_server):
    with new_server() as running:
        yield running


@pytest.fixture
def server(lobby_server):
    """Everybody shares the lobby and the queue, so each test finds them empty."""
    sql(lobby_server, "DELETE FROM matches_ticket")
    sql(lobby_server, "UPDATE matches_match SET private = 1")
    return lobby_server
