"""What SQLite keeps of a finished match and of a review, and what packing costs."""

import os
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from benchmarks.harness.database import use_data_in


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=5000, help="how many to play of each kind of match")
    parser.add_argument("--reviews", type=int, default=3)
    given = parser.parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with tempfile.TemporaryDirectory(prefix="iblol-storage-") as folder:
        use_data_in(Path(folder))
        from benchmarks.storage import sizes  # noqa: PLC0415

        sizes.report(given.turns, given.reviews)


if __name__ == "__main__":
    main()
