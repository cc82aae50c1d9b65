"""Train the next dictionary for packed matches, on seeded matches under today's rules."""

import tempfile
from argparse import ArgumentParser
from pathlib import Path
from random import Random

import zstandard

from benchmarks.harness.database import use_data_in
from matches.core.compression import DICTIONARIES

_BYTES = 256 * 1024
_TURNS_A_SAMPLE = 16
_MATCHES = {"brawl": 300, "quick": 40, "standard": 12}


def samples() -> list[bytes]:
    from benchmarks.storage.samples import play_match  # noqa: PLC0415
    from matches.core import packs, records  # noqa: PLC0415
    from matches.core.models import Match  # noqa: PLC0415

    random, texts = Random("dictionary"), []
    for game_format, count in _MATCHES.items():
        for _ in range(count):
            match = Match.objects.get(pk=play_match(game_format, random, caution=random.uniform(0, 0.6)))
            entries = records.entries(match.pk)
            starts = range(0, len(entries), _TURNS_A_SAMPLE)
            texts += [packs.text_of(entries[each : each + _TURNS_A_SAMPLE]) for each in starts]
            texts.append(bytes(match.play or b""))
    random.shuffle(texts)
    return texts


def main() -> None:
    ArgumentParser(description=__doc__).parse_args()
    number = len(list(DICTIONARIES.glob("*.bin"))) + 1
    with tempfile.TemporaryDirectory() as folder:
        use_data_in(Path(folder))
        trained = zstandard.train_dictionary(_BYTES, [*samples()], k=1500, d=8, level=12, dict_id=number)
    (file := DICTIONARIES / f"{number}.bin").write_bytes(trained.as_bytes())
    print(f"Wrote {file}. Set DICTIONARY to {number} in matches/core/compression.py to use it.")


if __name__ == "__main__":
    main()
