import time

import pytest
from asgiref.sync import async_to_sync

from matches.core.models import Ticket
from matches.lobby import lobby_socket, queue_socket
from tests.lobby.steps import ago, queued

pytestmark = pytest.mark.django_db(transaction=True)


def test_an_open_but_silent_socket_keeps_no_ticket_fresh_until_it_answers_the_roll_call(monkeypatch):
    sent, socket = [], queue_socket.QueueConsumer()

    async def send(message):
        sent.append(message["text"])

    socket.user_id, socket.language, socket.base_send = queued("asleep", unseen=20).pk, "en", send
    socket._heard_at = time.monotonic() - 20
    monkeypatch.setattr(queue_socket, "open_sockets", {socket})

    async_to_sync(queue_socket.run_queue)()
    assert sent[-1] == queue_socket.ROLL_CALL
    assert Ticket.objects.get().seen_at < ago(19)

    socket.pong()
    async_to_sync(queue_socket.run_queue)()
    assert Ticket.objects.get().seen_at > ago(19)


def test_an_empty_lobby_costs_no_query(django_assert_num_queries):
    with django_assert_num_queries(0):
        async_to_sync(lobby_socket.refresh_lobby)()
