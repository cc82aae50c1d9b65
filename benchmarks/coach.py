"""The processor time and the bytes of a review, over seeded matches between bots."""

import os
import time
import zlib
from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from statistics import median

import msgspec

import engine
from engine.bots import bot_named
from engine.bots.duel import play_out
from engine.coach import Progress, Step, concluded

_LONG_TURNS = 200


def played(game_format: str, blue: str, red: str) -> Iterator[list[Step]]:
    for seed in count():
        random, champions = Random(seed), list(engine.shipped_patch().balance.champions)
        state = engine.new_match(game_format, *(engine.Loadout(random.choice(champions)) for _ in range(2)))
        steps = []
        for turn in play_out(state, bot_named(blue), bot_named(red), random):
            before, state = engine.dump_state(state), turn.after
            steps.append(Step(before, engine.dump_state(state), turn.report.blue, turn.report.red))
        yield steps


def measure(name: str, matches: list[list[Step]]) -> None:
    from engine.coach.analysis import review_back  # noqa: PLC0415 (after the number of threads is set)

    seconds, sizes = [], []
    for steps in matches:
        began = time.process_time()
        turns = concluded(review_back(steps, engine.shipped_patch(), Progress(len(steps)))[0])
        seconds.append(time.process_time() - began)
        sizes.append(len(zlib.compress(msgspec.json.encode(turns))))
    print(
        f"{len(matches)} {name}, up to {max(map(len, matches))} turns: median {median(seconds):.1f} s, "
        f"most {max(seconds):.1f} s and {max(sizes) / 1000:.1f} KB"
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--brawls", type=int, default=20)
    parser.add_argument("--long", type=int, default=3)
    given = parser.parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    measure("brawls", list(islice(played("brawl", "easy", "normal"), given.brawls)))
    long = (steps[:_LONG_TURNS] for steps in played("standard", "easy", "easy") if len(steps) >= _LONG_TURNS)
    measure("standard matches", list(islice(long, given.long)))


if __name__ == "__main__":
    main()
