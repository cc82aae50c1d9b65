import asyncio
import signal

import redis

from accounts.models import User
from benchmarks.harness.visitor import TIMEOUT_SECONDS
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


def test_notifications_do_not_pile_up_behind_a_redis_that_hangs(site, settings):
    settings.REDIS_URL = site.redis.url
    layer = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [site.redis.url]},
    }
    settings.CHANNEL_LAYERS = {"default": layer}
    heard = []

    async def publish_while_it_hangs(subscription):
        site.redis.process.send_signal(signal.SIGSTOP)
        try:
            for _ in range(2000):
                bus.publish("news.stale")
                await asyncio.sleep(0)
        finally:
            site.redis.process.send_signal(signal.SIGCONT)
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while b"fresh" not in heard:
                bus.publish("news.fresh")
                await asyncio.sleep(0.05)
                while message := subscription.get_message():
                    heard.append(message["channel"].rpartition(b".")[2])

    with redis.from_url(site.redis.url) as client, client.pubsub() as subscription:
        subscription.psubscribe("*news.*")
        assert subscription.get_message(timeout=TIMEOUT_SECONDS)["type"] == "psubscribe"
        asyncio.run(publish_while_it_hangs(subscription))
    assert 0 < heard.count(b"stale") < 2000
