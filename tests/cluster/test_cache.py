import signal
from contextlib import closing

import pytest
import redis

from benchmarks.harness.services import Redis, find_redis
from config.server.cache import RedisOrLocalCache


@pytest.fixture
def server():
    if not find_redis():
        pytest.skip("no Redis: install redis-server")
    with Redis() as running:
        yield running


def cache_on(server):
    return RedisOrLocalCache([server.url], {"OPTIONS": {"socket_timeout": 0.5}, "LOCAL_OPTIONS": {}})


def wait_until_it_is_back(cache):
    assert cache.outage.acquire(timeout=60)
    cache.outage.release()


def test_counting_goes_on_while_redis_goes_and_comes_back(server):
    cache = cache_on(server)
    cache.add("visits", 10)
    assert cache.incr("visits") == 11
    server.kill()
    assert [cache.incr("visits"), cache.incr("visits"), cache.get("visits")] == [1, 2, 2]
    server.start()
    wait_until_it_is_back(cache)
    assert cache.incr("visits") == 1


def test_a_redis_that_hangs_is_waited_for_once_by_the_whole_process(server):
    first, second = cache_on(server), cache_on(server)
    with closing(redis.from_url(server.url)) as client:
        first.get("visits")
        second.get("visits")
        client.config_resetstat()

        server.process.send_signal(signal.SIGSTOP)
        assert [cache.get("visits", 0) for cache in (first, second) * 3] == [0] * 6
        server.process.send_signal(signal.SIGCONT)

        wait_until_it_is_back(first)
        assert client.info("commandstats")["cmdstat_get"]["calls"] == 1


def test_a_lock_released_while_redis_hung_is_free_afterwards(server):
    cache = cache_on(server)
    assert cache.add("early", 1)

    server.process.send_signal(signal.SIGSTOP)
    assert cache.add("late", 1)  # Redis carries this out when it wakes.
    cache.delete("late")
    cache.delete("early")
    server.process.send_signal(signal.SIGCONT)

    wait_until_it_is_back(cache)
    assert [cache.add("early", 1), cache.add("late", 1)] == [True, True]
