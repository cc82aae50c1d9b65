"""What people wait for on a running site, apart from its pages."""

import io
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from django.test import Client

from accounts.models import User
from benchmarks import archive
from benchmarks.harness.server import Server
from benchmarks.harness.table import Table, start_match_between
from benchmarks.harness.visitor import Visitor
from benchmarks.interfaces.commands import bot_commands, site_commands
from benchmarks.interfaces.features import feature_figures
from benchmarks.interfaces.timing import Figure, python_seconds, seconds, wait_until
from benchmarks.live.usage import usage_of
from benchmarks.pages.stock import PASSWORD, session_of, wait_for_puzzles
from matches.balance import draft
from matches.balance.models import Simulation
from matches.balance.simulation import runner
from matches.balance.spreadsheets.exporting import workbook
from matches.balance.tables import TABLES, document_of

# The balance data may have no more.
_MOST_ITEMS = 200


def site_figures(folder: Path, scale: int) -> Iterator[Figure]:
    stored = f"{10_000 * scale:,} matches"
    heavy = User.objects.get(username=archive.build(10_000 * scale).heavy)
    played = archive.long_match(heavy, 40 * scale)
    items = _write_workbook(folder / "balance.xlsx", scale)
    yield "imports of a server, s", "", python_seconds("-c", "import config.asgi, config.urls")
    with Server(folder, env={"IBLOL_RATE_LIMIT_SCALE": "1000"}) as server:
        wait_for_puzzles(server)
        server.stop()
        yield "start-up, existing folder, s", stored, seconds(server.start)
        yield "first page after it, s", stored, seconds(partial(Visitor(server).get, "/"))
        assert server.process
        yield "idle memory, MB", stored, usage_of([server.process.pid]).rss_mb
        yield from _sign_ins(server, heavy.username, at_once=scale)
        yield "review, s", f"{played.turns_played} turns", _review(server, played.get_absolute_url())
        yield from feature_figures(server, heavy, scale, stored=stored)
        yield from bot_commands(server, scale)
        yield "workbook's preview, s", items, _preview(folder / "balance.xlsx")
        yield _first_result(server, Simulation.Depth.FIRST if scale == 1 else Simulation.Depth.LONG)
    yield from site_commands(folder, scale, stored=stored, items=items)


def _sign_ins(server: Server, nickname: str, at_once: int) -> Iterator[Figure]:
    """Meanwhile two people play as fast as they can."""

    def sign_in(visitor: Visitor) -> None:
        reply = visitor.post("/account/sign-in/", {"login": nickname, "password": PASSWORD})
        assert "sessionid" in visitor.cookies, reply.status

    session_of(nickname)  # Sets the password.
    visitors, (host, friend) = [Visitor(server) for _ in range(at_once)], (Visitor(server), Visitor(server))
    for visitor in visitors:
        visitor.get("/account/sign-in/")
    path, turns = start_match_between(host, friend), []
    with Table(host, path) as blue, Table(friend, path) as red, ThreadPoolExecutor(at_once) as pool:
        _turn(blue, red)
        waits = [pool.submit(seconds, partial(sign_in, visitor)) for visitor in visitors]

        def play_on() -> bool:
            turns.append(seconds(partial(_turn, blue, red)))
            return all(each.done() for each in waits)

        wait_until(play_on)
    yield "slowest sign-in, s", f"{at_once} at once", max(each.result() for each in waits)
    yield "slowest live turn meanwhile, ms", f"{len(turns)} turns", 1000 * max(turns)


def _turn(blue: Table, red: Table) -> None:
    turn = blue.turn
    red.send(choice="MV_DODGE" if "MV_DODGE" in red.choices else red.choices[0])
    blue.play("MV_DODGE")
    red.until(lambda: red.turn > turn)


def _review(server: Server, path: str) -> float:
    visitor = Visitor(server)
    visitor.post(f"{path}coach/")
    return seconds(lambda: wait_until(lambda: "data-key-moment" in visitor.get(f"{path}coach/").text))


def _write_workbook(file: Path, scale: int) -> str:
    """The draft with every item dearer, and with copies of the items to make up the size."""
    document = document_of(draft.read())
    items = document["items"]
    for item in items.values():
        item["price"] += 1
    wanted = min(scale * len(items), _MOST_ITEMS) - len(items)
    for number, (key, item) in enumerate(islice(cycle(list(items.items())), wanted)):
        names = {language: f"{name} {number}" for language, name in item["names"].items()}
        items[f"{key}_{number}"] = item | {"names": names}
    file.write_bytes(workbook({table: list(table.rows_in(document)) for table in TABLES}))
    return f"{len(items)} items"


def _preview(file: Path) -> float:
    """In this process, since the harness cannot upload."""
    client = Client(SERVER_NAME="localhost")
    client.cookies["sessionid"] = session_of("운영자", is_admin=True)
    client.get("/admin/balance/spreadsheets/")

    def send() -> None:
        upload = io.BytesIO(file.read_bytes())
        upload.name = file.name
        assert client.post("/admin/balance/spreadsheets/", {"files": upload}).status_code == 200

    return seconds(send)


def _first_result(server: Server, depth: str) -> Figure:
    (designer := Visitor(server)).resume(session_of("운영자", is_admin=True))
    designer.post("/admin/balance/simulate/start/", {"depth": depth})
    waited = seconds(lambda: wait_until(lambda: Simulation.objects.get().report))
    runner.cancel(Simulation.objects.get().pk)
    return "simulation's first result, s", f"depth {depth}", waited
