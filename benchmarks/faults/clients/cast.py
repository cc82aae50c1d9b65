"""Who plays in a run."""

from argparse import Namespace
from itertools import cycle

from benchmarks.faults.clients.base import Group, Scene
from benchmarks.faults.clients.climbs import Climber
from benchmarks.faults.clients.invitations import Pair
from benchmarks.faults.clients.parties import Circle
from benchmarks.faults.clients.programs import Bot, BotTable
from benchmarks.faults.traffic import Way
from benchmarks.harness.program import new_tokens

_BOT_TABLES: list[list[Way]] = [
    ["api_http", "api_socket"],
    ["api_socket"],
    ["api_http"],
    ["api_socket", "api_http"],
]
# Against the shipped opponents, random choices would seldom reach a reward, a shop or an event.
_WEAKEN_THE_CLIMB = """
from msgspec.structs import replace
from engine.climb import shipped_plan
from matches.climb.editions import save_edition
plan = shipped_plan()
weak = {key: replace(each, level=1, items=(), difficulty="easy") for key, each in plan.opponents.items()}
weak |= dict(list(plan.opponents.items())[::4])  # So that lives are lost too.
acts = tuple(replace(act, health=40) for act in plan.acts)
save_edition(replace(plan, opponents=weak, acts=acts, lives=3), author=None, row="opponents")
"""


def gather(scene: Scene, given: Namespace) -> list[Group]:
    server = scene.site.servers[0]
    server.manage("shell", "--no-imports", "--command", _WEAKEN_THE_CLIMB).check_returncode()
    tables = [ways for _, ways in zip(range(given.bot_tables), cycle(_BOT_TABLES))]
    names = [f"program{number}" for number in range(sum(map(len, tables)))]
    accounts = enumerate(zip(names, new_tokens(server, names), strict=True))

    def bot(way: Way) -> Bot:
        number, (name, token) = next(accounts)
        return Bot(scene, number, way, name, token)

    return [
        *(Pair(scene) for _ in range(given.pairs)),
        *(Circle(scene, number, given.party_size) for number in range(given.parties)),
        *(Climber(scene, number) for number in range(given.climbers)),
        *(BotTable(scene, list(map(bot, ways))) for ways in tables),
    ]
