import asyncio

from accounts.models import User
from matches import service
from matches.core.models import Match
from matches.runtime import bus
from tests.matches.steps import begin


def test_an_unreadable_match_does_not_keep_others_from_being_forgiven(db):
    players = [User.objects.create_user(f"선수{number}") for number in range(4)]
    broken, sound = (
        begin(service.seat_pair(blue=blue, red=red, game_format="quick", rated=False))
        for blue, red in (players[:2], players[2:])
    )
    Match.objects.filter(pk=broken.pk).update(play=b"{}")
    service.forgive_outage(sockets=False)
    assert Match.objects.get(pk=sound.pk).deadline > sound.deadline


def test_notifications_do_not_pile_up_behind_a_layer_that_hangs(monkeypatch, settings):
    settings.REDIS_URL = "redis://127.0.0.1:1"
    waiting = []

    class HungLayer:
        async def group_send(self, _group, message):
            waiting.append(message)
            await asyncio.Event().wait()

    async def publish_many():
        for _ in range(2000):
            bus.publish("nobodys")
        await asyncio.sleep(0)

    monkeypatch.setattr(bus, "get_channel_layer", HungLayer)
    asyncio.run(publish_many())
    assert 0 < len(waiting) < 2000
