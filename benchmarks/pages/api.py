"""Every read of the API, and those in its OpenAPI document that none of them reaches."""

import re
from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import quote, urlencode, urlsplit

from accounts.models import User
from benchmarks.pages.parties import largest_party
from benchmarks.pages.stock import Stock
from engine import BLUE
from matches import service
from matches.api.app import ROOT
from matches.ladder.standings import pages_of
from matches.service.aborting import give_up

# Their answers stay open. `benchmarks.interfaces` times their first lines.
_STREAMS = re.compile(r".*/(results|export/matches)")


def for_a_reader(stock: Stock) -> Iterator[str]:
    archive = stock.archive
    filters: list[Mapping[str, object]] = [
        {},
        {"limit": 100},
        {"result": "draw"},
        {"against": "bot"},
        {"patch": archive.old_patch},
        {"until": archive.first_day},
        {"player": archive.light},
        {"player": archive.heavy},
        {"player": archive.heavy, "sort": "longest"},
        *({"sort": sort, "after": cursor} for sort, cursor in archive.deep_cursors.items()),
    ]
    codes = [each.split("/")[2] for each in (stock.usual, stock.longest)]
    paths = [
        *("openapi.json", "patches", "patches/1", f"patches/{archive.old_patch}/balance"),
        *("ladders", "ladders/quick", "ladders/quick?bots=true"),
        f"ladders/quick?page={pages_of('quick', bots=False).num_pages * 7 // 10}",
        *(f"players/{quote(each)}" for each in (archive.heavy, archive.light)),
        *(f"matches/{code}{part}" for code in codes for part in ("", "/download")),
        *(f"matches?{urlencode(each)}".rstrip("?") for each in filters),
        *("me/history", "me/history?sort=longest&limit=100"),
    ]
    yield from (ROOT + each for each in paths)
    with largest_party() as party:
        yield f"{ROOT}parties/{party.code}"


def for_a_bot(bot: User) -> Iterator[str]:
    match = service.start_bot_match(player=bot, bot="easy", game_format="standard", spells=("flash", "heal"))
    yield from (ROOT + each for each in ("me/matches", "challenges", f"matches/{match.code}"))
    with service.seating():
        give_up(match.pk, BLUE)


def uncovered(document: Mapping[str, Mapping[str, Mapping[str, object]]], timed: Iterable[str]) -> list[str]:
    reached = [urlsplit(each).path for each in timed]
    reads = (path for path, methods in document["paths"].items() if "get" in methods)
    return [
        path
        for path in reads
        if not _STREAMS.fullmatch(path)
        and not any(re.fullmatch(re.sub(r"{\w+}", "[^/]+", path), each) for each in reached)
    ]
