import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator

from config.server.origins import same_origin_only


async def accept_everybody(_scope, _receive, send):
    await send({"type": "websocket.accept"})


@async_to_sync
async def is_accepted(**headers):
    scope = {
        "type": "websocket",
        "headers": [(name.encode(), text.encode()) for name, text in headers.items()],
    }
    socket = ApplicationCommunicator(same_origin_only(accept_everybody), scope)
    await socket.send_input({"type": "websocket.connect"})
    reply = await socket.receive_output(timeout=30)
    socket.stop()
    return reply["type"] == "websocket.accept"


# Channels tidies database connections before it handles any message.
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize(
    ("origin", "host"),
    [
        ("http://127.0.0.1:8000", "127.0.0.1:8000"),
        ("http://[::1]:8000", "[::1]:8000"),
        ("https://localhost", "LOCALHOST"),
    ],
)
def test_our_own_pages_may_open_sockets(origin, host):
    assert is_accepted(origin=origin, host=host)


@pytest.mark.parametrize(
    "origin",
    ["http://localhost:8001", "http://localhost", "http://example.com:8000", "null", "", "http://[", "한글"],
)
def test_other_origins_may_not(origin):
    assert not is_accepted(origin=origin, host="localhost:8000")


def test_a_socket_without_an_origin_is_refused():
    assert not is_accepted(host="localhost:8000")


def test_a_foreign_name_that_points_here_is_refused():
    assert not is_accepted(origin="http://example.com", host="example.com")


@pytest.mark.parametrize(
    ("origin", "accepted"),
    [
        ("https://example.com", True),
        ("https://play.example.org", True),
        ("http://example.com", False),
        ("https://example.com:8443", False),
        ("https://notexample.org", False),
    ],
)
def test_trusted_origins_are_those_of_csrf(settings, origin, accepted):
    settings.CSRF_TRUSTED_ORIGINS = ["https://example.com", "https://*.example.org"]

    assert is_accepted(origin=origin, host="127.0.0.1:8000") is accepted
