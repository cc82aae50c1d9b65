"""Timing requests as a browser makes them: over HTTP, compressed, following redirects."""

import gzip
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from urllib.parse import unquote, urlsplit

from accounts import tokens
from accounts.models import User
from benchmarks.api_reading import cpu_seconds
from benchmarks.figures import percentile, with_interval
from benchmarks.harness.server import Server
from benchmarks.harness.visitor import Reply, Visitor
from benchmarks.pages import addresses, api, stock
from benchmarks.pages.lists import list_addresses


@dataclass(frozen=True)
class Timing:
    """`first` is apart from the `samples`, because it may fill a cache. `cpu` is the server's for each."""

    group: str
    address: str
    first: float
    samples: list[float]
    cpu: float | None = None

    @property
    def median(self) -> float:
        return percentile(self.samples, 0.5)

    def __str__(self) -> str:
        figures = f"{with_interval(self.samples, 0.5):>22} {min(self.samples):7.1f} {self.first:7.1f}"
        figures += " " * 5 if self.cpu is None else f" {self.cpu:4.0f}"
        return f"{figures}  {self.group}: {unquote(self.address)}"


def time_pages(server: Server, stored: stock.Stock, repeats: int, only: str) -> Iterator[Timing]:
    heavy, admin = _signed_in(server, stored.archive.heavy), _signed_in(server, "운영자", is_admin=True)
    guest, bot = Visitor(server), addresses.bot_of(stored)
    reader = User.objects.get(username=stored.archive.heavy)
    groups: list[tuple[str, Visitor, Iterable[str], dict[str, str]]] = [
        ("stranger", Visitor(server), addresses.for_strangers(stored, stock.fill_lobby()), {}),
        ("guest", guest, addresses.for_a_guest(guest), {}),
        ("player", heavy, addresses.for_the_heavy_player(stored), {}),
        ("list", heavy, list_addresses(stored.archive), {}),
        ("API", Visitor(server), api.for_a_reader(stored), _with_token_of(reader)),
        ("API", Visitor(server), api.for_a_bot(bot), _with_token_of(bot)),
        ("admin", admin, addresses.for_the_admin(stored, admin), {}),
    ]
    for group, visitor, paths, headers in groups:
        for path in paths:
            if only in f"{group}: {unquote(path)}":
                get = partial(visitor.get, path, {"Accept-Encoding": "gzip", **headers})
                first, before = _timed(get)[0], cpu_seconds(server)
                samples = [_timed(get)[0] for _ in range(repeats)]
                yield Timing(group, path, first, samples, 1000 * (cpu_seconds(server) - before) / repeats)
    if only in "new match":
        yield from _time_new_matches(server, repeats)


def _time_new_matches(server: Server, repeats: int) -> Iterator[Timing]:
    """Each POST with the page that it leads to."""
    host, guest = (_signed_in(server, each) for each in ("방장", "도전자"))
    rounds = []
    for _ in range(1 + repeats):
        opening, room = _timed(partial(host.post, "/play/invite/"))
        ready = f"{urlsplit(room.url).path}ready/"
        seatings = (
            _timed(partial(each.post, ready, {"spells": ["flash", "heal"]})) for each in (host, guest)
        )
        rounds.append((opening, *(ms for ms, _reply in seatings)))
        stock.give_up("방장")
    steps = ("/play/invite/", "/m/first/ready/", "/m/second/ready/")
    for address, (first, *samples) in zip(steps, zip(*rounds, strict=True), strict=True):
        yield Timing("new match", address, first, samples)


def _signed_in(server: Server, nickname: str, *, is_admin: bool = False) -> Visitor:
    (visitor := Visitor(server)).resume(stock.session_of(nickname, is_admin=is_admin))
    return visitor


def _with_token_of(user: User) -> dict[str, str]:
    tokens.revoke(user)
    return {"Authorization": f"Bearer {tokens.make(user)}"}


def _timed(request: Callable[[], Reply]) -> tuple[float, Reply]:
    started = time.perf_counter()
    reply = request()
    milliseconds = 1000 * (time.perf_counter() - started)
    body = gzip.decompress(reply.body) if reply.headers["Content-Encoding"] == "gzip" else reply.body
    if reply.status not in {200, 204} or b"aria-invalid" in body or reply.url.endswith("?e=1"):
        raise RuntimeError(f"{reply.url} was refused, with status {reply.status}.")
    return milliseconds, reply
