import pytest

from benchmarks.harness.services import Redis, find_redis
from config.server.cache import RedisOrLocalCache


def test_counting_goes_on_while_redis_goes_and_comes_back():
    if not find_redis():
        pytest.skip("no Redis: install redis-server")
    with Redis() as server:
        cache = RedisOrLocalCache(server.url, {"LOCAL_OPTIONS": {}})
        cache.add("visits", 10)
        assert cache.incr("visits") == 11
        server.kill()
        assert [cache.incr("visits"), cache.incr("visits"), cache.get("visits")] == [1, 2, 2]
        server.start()
        assert cache.incr("visits") == 1
