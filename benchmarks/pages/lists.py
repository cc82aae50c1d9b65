"""The lists of matches and the profiles, under every kind of filter."""

from collections.abc import Iterator
from urllib.parse import quote, urlencode

from benchmarks.archive import Archive

Query = dict[str, str]


def list_addresses(archive: Archive) -> Iterator[str]:
    """Each one's first page, and one nine tenths of the way down the unfiltered list."""
    for path, query in _cases(archive):
        deep = query | {"after": archive.deep_cursors[query.get("sort", "newest")]}
        yield from (f"{path}?{urlencode(each)}".rstrip("?") for each in (query, deep))


def _filters(archive: Archive) -> list[Query]:
    old_days = {"since": str(archive.first_day), "until": str(archive.first_day)}
    nothing = {"ended": "turn_limit", "against": "bot", "format": "quick", "champion": "lee_sin"}
    return [
        {},
        *({"sort": each} for each in ("oldest", "longest", "shortest")),
        {"champion": "lee_sin"},
        {"format": "quick"},
        {"result": "draw"},
        {"ended": "kill"},
        {"ended": "turn_limit"},
        {"against": "bot"},
        {"against": "person"},
        {"patch": archive.old_patch},
        old_days,
        {"since": "2999-01-01"},
        {"format": "standard", "against": "person", "ended": "tower", "sort": "longest"},
        old_days | {"sort": "shortest"},
        nothing,
        nothing | {"sort": "longest", "patch": archive.old_patch, "since": str(archive.first_day)},
    ]


def _cases(archive: Archive) -> Iterator[tuple[str, Query]]:
    heavy, light = archive.heavy, archive.light
    results = [{"result": "win"}, {"result": "loss", "against": "person", "sort": "longest"}]
    for query in _filters(archive):
        yield "/matches/", query
    for query in _filters(archive) + results:
        yield "/matches/", {"player": heavy} | query
    yield "/matches/", {"player": light}
    yield "/matches/", {"player": light, "sort": "longest"}
    for query in [*_filters(archive), *results, {"result": "playing"}, {"player": light}]:
        yield "/history/", query
    for nickname in (heavy, light):
        yield f"/players/{quote(nickname)}/", {}
