import re

import redis

from benchmarks.harness.table import Table, start_bot_match
from benchmarks.harness.visitor import Visitor
from benchmarks.idle_process import RedisRelay
from tests.matches.steps import eventually


def test_a_process_hears_a_match_only_while_it_has_a_socket_for_it(site, duel, database, start_server):
    def id_of(path):
        found = database.execute("SELECT id FROM matches_match WHERE code = %s", [path.split("/")[2]])
        return found.fetchone()[0]

    first = site.servers[0]
    player = Visitor(first)
    watched = start_bot_match(player)
    duel_id, watched_id = id_of(duel.path), id_of(watched)

    def listeners(match):
        channels = client.pubsub_channels(f"*match.{match}")
        return sum(count for _, count in client.pubsub_numsub(*channels))

    def hears_the_duel():
        """Redis keeps the order, so news of the duel would come before that of the watched match."""
        relay.received.clear()
        duel.play_turn()
        table.play("RETREAT")
        eventually(lambda: watched_id in heard())
        return duel_id in heard()

    def heard():
        return {int(each) for each in re.findall(rb"match\.(\d+)", bytes(relay.received))}

    with RedisRelay(site.redis) as relay, redis.from_url(site.redis.url) as client:
        others = [process for (process,) in database.execute("SELECT process FROM matches_heartbeat")]
        third = start_server(first.data_dir, env=first.env | {"REDIS_URL": relay.url})
        with Table(player, watched) as table, Table(Visitor(third), watched):
            eventually(lambda: listeners(watched_id) == 2)
            assert not hears_the_duel()

            with Table(Visitor(third), duel.path):
                eventually(lambda: listeners(duel_id) == 3)
                assert hears_the_duel()

            eventually(lambda: listeners(duel_id) == 2)
            assert not hears_the_duel()
        third.stop()
        # Otherwise the others would take it for an outage, in the middle of a later test.
        database.execute("DELETE FROM matches_heartbeat WHERE process <> ALL(%s)", [others])
