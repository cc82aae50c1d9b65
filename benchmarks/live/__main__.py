"""A turn's latency runs from the second choice until both players have the next turn."""

import argparse
import asyncio
import gc
import os
import sys
import tempfile
from pathlib import Path
from random import Random

from benchmarks.figures import percentile, print_figures, with_interval
from benchmarks.harness.site import Site, running_site
from benchmarks.harness.visitor import Visitor
from benchmarks.live.clients import Client, Tally
from benchmarks.live.pairs import Pace, Pair
from benchmarks.live.seating import seated
from benchmarks.live.usage import stolen_seconds, usage_of

_WARM_UP_TURNS_A_SECOND = 150
_SHORTEST_PERIOD = 0.12  # Any faster would be refused as a flood.
_MINUTE = 60


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.live", description=__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--period-ms", type=int, default=3000, help="between one player's choices")
    parser.add_argument("--seconds", type=int, default=15)
    parser.add_argument("--warm-up-seconds", type=int, default=20, help="of faster play, beforehand")
    parser.add_argument(
        "--boldness", type=float, default=0.4, help="the share of random choices; others farm"
    )
    parser.add_argument("--previews", type=int, default=0, help="that a player asks for before each choice")
    parser.add_argument("--spectators", type=int, default=0, help="of one further match, which is not timed")
    parser.add_argument("--lobby", type=int, default=0, help="people who wait in the lobby")
    parser.add_argument("--postgres", action="store_true", help="two processes on PostgreSQL and Redis")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    if arguments.players < 2 or arguments.players % 2:
        parser.error("--players must be an even number, 2 or more")
    if arguments.period_ms < 1000 * _SHORTEST_PERIOD or 1000 * arguments.seconds < arguments.period_ms:
        parser.error(f"--period-ms must be at least {1000 * _SHORTEST_PERIOD:.0f}, and within --seconds")
    return arguments


async def _measure(site: Site, options: argparse.Namespace) -> dict[str, object]:
    players = options.players + 2 * bool(options.spectators)
    seating = seated(site, players, options.spectators + options.lobby)
    tally, random, period = Tally(), Random(0), options.period_ms / 1000
    clients = []
    for number, session in enumerate(seating.sessions):
        # On two processes, every match has a player on each.
        (visitor := Visitor(site.servers[number % len(site.servers)])).resume(session)
        clients.append(Client(visitor, tally, is_onlooker=number >= players))
    for number, client in enumerate(clients[players:]):
        await client.open(seating.paths[-1] if number < options.spectators else "/lobby/")

    pace, playing = Pace(period, options.boldness, options.previews), []
    for number, path in enumerate(seating.paths):
        pair = Pair(clients[2 * number : 2 * number + 2], path, pace, tally, Random(random.random()))
        if 2 * number == options.players:  # The watched match farms, so that it lasts.
            pair.pace, pair.tally = Pace(period, 0), Tally(errors=tally.errors)
        await pair.sit_down()
        playing.append(asyncio.create_task(pair.keep_playing()))
    gc.freeze()
    pace.period = min(max(options.players / 2 / _WARM_UP_TURNS_A_SECOND, _SHORTEST_PERIOD), period)
    await asyncio.sleep(options.warm_up_seconds)
    pace.period = period
    await asyncio.sleep(period + 1)
    figures = await _watch(site, tally, options.seconds)
    for task in playing:
        task.cancel()
    return {"players": options.players, "period_ms": options.period_ms, **figures}


async def _watch(site: Site, tally: Tally, seconds: int) -> dict[str, object]:
    servers = [server.process.pid for server in site.servers if server.process]
    services = [each.process.pid for each in (site.database, site.redis) if each and each.process]
    tally.restart()
    stolen = stolen_seconds()
    first, services_first, by_minute = usage_of(servers), usage_of(services), []
    for _ in range(seconds // _MINUTE):
        await asyncio.sleep(_MINUTE)
        by_minute.append(round(usage_of(servers).rss_mb))
    await asyncio.sleep(seconds % _MINUTE)
    last, turns, latencies = usage_of(servers), tally.turns, list(tally.latencies)
    services_cpu = usage_of(services).cpu_ms - services_first.cpu_ms
    if not latencies:
        raise SystemExit(f"No turn was played: {dict(tally.errors)}")
    errors = tally.errors + site.errors_logged()
    figures: dict[str, object] = {
        "turns": turns,
        "matches_started": tally.matches,
        "cpu_ms_per_turn": round((last.cpu_ms - first.cpu_ms + services_cpu) / turns, 2),
        "p50_ms": round(percentile(latencies, 0.5), 1),
        "p99_ms": round(percentile(latencies, 0.99), 1),
        "p99_ms_with_interval": with_interval(latencies, 0.99),
        "rss_mb": round(last.rss_mb),
        "bytes_per_player_turn": round(tally.received / turns / 2),
        "of_text_per_player_turn": round(tally.unpacked / turns / 2),
        "errors": errors.total(),
    }
    optional = {
        "of_which_services_ms": round(services_cpu / turns, 2),
        "stolen_cpu_percent": round(100 * (stolen_seconds() - stolen) / seconds / (os.cpu_count() or 1)),
        "rss_mb_by_minute": by_minute,
        "error_kinds": dict(errors),
    }
    return figures | {name: value for name, value in optional.items() if value}


def main() -> int:
    options = _arguments()
    with (
        tempfile.TemporaryDirectory() as folder,
        running_site(Path(folder), postgres=options.postgres) as site,
    ):
        figures = asyncio.run(_measure(site, options))
    print_figures(figures, as_json=options.json)
    return bool(figures["errors"])


if __name__ == "__main__":
    sys.exit(main())
