import asyncio

import pytest
from asgiref.sync import async_to_sync
from django.db import connections

from matches import service
from matches.live import clerk, hub
from matches.live.consumer import MatchConsumer
from matches.screen import Screen
from matches.state.card import Card


@pytest.mark.django_db(transaction=True)
def test_a_nudge_that_overtakes_a_new_sockets_first_read_does_not_hide_his_choice(duel):
    before = service.current_play(duel.pk)
    service.choose(duel.pk, side="blue", turn=1, choice="PRESS")
    socket, sent = MatchConsumer(), asyncio.Queue()
    socket.card, socket.match_id, socket.side, socket.base_send = Card.of(duel), duel.pk, "blue", sent.put
    socket.screen = Screen(socket.card, "blue", "ko")

    async_to_sync(socket.changed)(hub.Nudge(hub.match_topic(duel.pk), before))
    async_to_sync(clerk.run)(connections.close_all)

    assert 'data-chosen="PRESS"' in sent.get_nowait()["text"]
