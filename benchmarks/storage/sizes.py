"""Playing each kind of match, packing it as a server would, and weighing the database."""

import logging
import time
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from statistics import median

from django.db.models import Sum
from django.db.models.functions import Length

import engine
from benchmarks.storage.samples import make_due, play_match
from engine.coach import Progress, concluded
from engine.coach.analysis import review_back
from matches.coach import runner
from matches.core import records
from matches.core.models import Match, Turn
from matches.runtime import sql
from matches.service import packing

TARGET, AIM = 250, 150
REVIEW_TARGET_KB, REVIEW_AIM_KB = 30, 15
_LONG_TURNS = 200
# The format, and how cautiously it is played.
_KINDS = {
    "reckless brawls": ("brawl", 0.0),
    "brawls": ("brawl", 0.25),
    "quick": ("quick", 0.3),
    "standard": ("standard", 0.7),
}
# On a site, later matches are stored before a finished one is packed.
_PACKED_TOGETHER = 20


@dataclass
class _Tally:
    matches: list[int] = field(default_factory=list)
    turns: int = 0
    as_rows: int = 0
    cpu_seconds: float = 0
    commits: list[float] = field(default_factory=list)


def report(turns: int, reviews: int) -> None:
    logging.disable(logging.INFO)
    print(f"Bytes a turn (target {TARGET}, aim {AIM}). `file` has every table and index, and unused room.")
    print(f"{'':16} matches turns  rows | pack  play  file | CPU µs a turn | commit ms: median  most")
    for name, (game_format, caution) in _KINDS.items():
        before, tally = _bytes_in_use(), _played(game_format, caution, turns)
        grown = _bytes_in_use() - before
        packed = Match.objects.filter(pk__gte=tally.matches[0]).aggregate(
            packs=Sum(Length("pack__turns")), plays=Sum(Length("play"))
        )
        rows, pack, play, file = (each / tally.turns for each in (tally.as_rows, *packed.values(), grown))
        print(
            f"{name:16} {len(tally.matches):7} {tally.turns / len(tally.matches):5.0f} {rows:5.0f} |"
            f" {pack:4.0f} {play:5.0f} {file:5.0f} | {tally.cpu_seconds / tally.turns * 1e6:13.0f} |"
            f" {median(tally.commits) * 1000:17.1f} {max(tally.commits) * 1000:5.1f}",
            flush=True,
        )
    sizes = ", ".join(f"{size / 1000:.1f}" for size in _review_sizes(reviews))
    print(f"A review of {_LONG_TURNS} turns, KB (target {REVIEW_TARGET_KB}, aim {REVIEW_AIM_KB}): {sizes}")


def _played(game_format: str, caution: float, turns: int) -> _Tally:
    random, tally = Random(0), _Tally()
    while tally.turns < turns:
        match = Match.objects.get(pk=play_match(game_format, random, caution, _LONG_TURNS))
        tally.matches.append(match.pk)
        tally.turns += match.turns_played
        tally.as_rows += len(match.play or b"")
        tally.as_rows += Turn.objects.filter(match=match).aggregate(size=Sum(Length("record")))["size"]
        if len(tally.matches) % _PACKED_TOGETHER == 0:
            _pack(tally, tally.matches[-2 * _PACKED_TOGETHER : -_PACKED_TOGETHER])
    _pack(tally, tally.matches[-2 * _PACKED_TOGETHER :])
    return tally


def _pack(tally: _Tally, match_ids: list[int]) -> None:
    make_due(*match_ids)
    began = time.process_time()
    while batch := packing.next_batch():
        locked = time.perf_counter()
        packing.store(batch)
        tally.commits.append(time.perf_counter() - locked)
    tally.cpu_seconds += time.process_time() - began


def _bytes_in_use() -> int:
    """Without wholly free pages, which the next matches take."""
    size, pages, free = (
        sql.execute(f"PRAGMA {name}")[0][0] for name in ("page_size", "page_count", "freelist_count")
    )
    return int(size * (pages - free))


def _review_sizes(count: int) -> list[int]:
    random, sizes = Random(0), list[int]()
    while len(sizes) < count:
        stored = records.read(play_match("standard", random, 0.6, _LONG_TURNS))
        if len(steps := [records.step(*pair) for pair in pairwise(stored)]) == _LONG_TURNS:
            turns, _ = review_back(steps, engine.shipped_patch(), Progress(len(steps)))
            sizes.append(len(runner.packed(concluded(turns))))
    return sizes
